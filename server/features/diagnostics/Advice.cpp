#include "features/diagnostics/Advice.h"

#include "dialect/docs/SyntaxLine.h"
#include "features/docs/WrittenAttribute.h"
#include "features/fixes/Misspellings.h"
#include "syntax/OpText.h"
#include "text/Spelling.h"
#include "llvm/Config/llvm-config.h"

namespace mlird::features {
namespace {

void explainUnknownDialect(const Snapshot &snapshot, Problem &problem) {
  const std::string &dialect = std::get<payload::Dialect>(problem.payload).name;
  std::vector<std::string> meant = respellDialect(snapshot, problem);
  if (meant.empty()) {
    const std::string &skipped = snapshot.configuration().skipped;
    problem.help =
        !skipped.empty() ? "mlird " + skipped + "."
        : snapshot.configuration().namesTool
            ? "The project's optTool would check them, but cannot be run."
            : "To teach it the dialect, set \"optTool\" in .mlird.json to your project's "
              "opt tool, or \"dialectPlugins\" or \"irdl\".";
    return;
  }
  problem.code = Code::MisspelledDialect;
  problem.severity = infoOf(problem.code).severity;
  problem.message = "there is no dialect '" + dialect + "'";
  problem.help = "Did you mean '" + meant.front() + "'?";
}

void explainParseError(const Snapshot &snapshot, const Item &item, Problem &problem) {
  std::vector<Token> tokens = ownTokens(snapshot.text(), item);
  auto comment = llvm::find_if(
      tokens, [](const Token &token) { return token.is(TokenKind::BlockCommentBegin); });
  if (comment != tokens.end() &&
      (comment->begin <= problem.range.begin ||
       (comment != tokens.begin() && (comment - 1)->range() == problem.range))) {
    problem = {comment->range(), Code::BlockComment, "MLIR has no /* */ comments; use //"};
    return;
  }
  for (const Ref &ref : item.refs) {
    if (ref.kind != RefKind::DialectName || item.rangeOf(ref) != problem.range ||
        snapshot.docs().has(ref.str()))
      continue;
    std::vector<StringRef> meant =
        similarWords(ref.str(), snapshot.docs().keys((ref.str().split('.').first + ".").str()));
    if (!meant.empty())
      return void(problem.help = ("Did you mean '" + meant.front() + "'?").str());
  }
  const docs::Entry *op = snapshot.docsOf(item);
  if (op && !op->format.empty() && !item.generic)
    problem.help = "Expected: " + docs::syntaxLineOf(*op).text;
}

/// Upstream removes ops and changes their syntax, and most projects pin another version than ours.
void nameTheJudge(const Snapshot &snapshot, const Item &item, Problem &problem) {
  const docs::Entry *dialect = snapshot.docs().findDialect(item.opName().split('.').first);
  if (dialect && !dialect->has(docs::Foreign) && !item.traits().foreign &&
      !snapshot.configuration().namesTool)
    problem.help += std::string(problem.help.empty() ? "" : "\n") + "MLIR " +
                    std::to_string(LLVM_VERSION_MAJOR) +
                    " judges this. For another version, set \"optTool\" or "
                    "\"tablegenIncludeDirs\" in .mlird.json.";
}

} // namespace

void advise(const Snapshot &snapshot, Problem &problem) {
  if (problem.code == Code::UnknownDialect)
    return explainUnknownDialect(snapshot, problem);
  const Item *item = snapshot.tree().itemAt(problem.range.begin);
  if (!item)
    return;
  if (const auto *blamed = std::get_if<payload::Attribute>(&problem.payload)) {
    if (std::optional<WrittenAttribute> written = findAttribute(snapshot, *item, blamed->name))
      problem.range = written->whole;
  } else if (problem.code == Code::Parse) {
    explainParseError(snapshot, *item, problem);
    if (problem.code == Code::Parse && !problem.help.empty())
      nameTheJudge(snapshot, *item, problem);
  } else if (problem.code == Code::UnknownOp && item->nameRange() == problem.range) {
    if (std::vector<std::string> meant = respellOp(snapshot, *item); !meant.empty())
      problem.help = "Did you mean '" + meant.front() + "'?";
    else
      nameTheJudge(snapshot, *item, problem);
  }
}

} // namespace mlird::features
