#include "features/Diagnostics.h"

#include "dialect/docs/SyntaxLine.h"
#include "features/Dump.h"
#include "features/Silence.h"
#include "features/amdgpu/Lints.h"
#include "features/fixes/Misspellings.h"
#include "features/lit/CheckVariables.h"
#include "features/support/OpText.h"

namespace mlird::features {
namespace {

/// Past this many problems, the rest go without suggestions, which take a search each.
constexpr size_t maxExplained = 100;

void explainUnknownDialect(const Document &document, Problem &problem) {
  bool hasDocs = document.docs().findDialect(problem.subject) ||
                 !document.docs().keys(problem.subject + ".").empty();
  std::vector<std::string> meant =
      hasDocs ? std::vector<std::string>() : respellDialect(document, problem);
  if (hasDocs)
    problem.message = "mlird has only the documentation of '" + problem.subject +
                      "', so its ops, types and attributes are not checked";
  if (meant.empty()) {
    const std::string &skipped = document.project().configuration.skipped;
    problem.help =
        !skipped.empty() ? "mlird " + skipped + "."
        : document.project().configuration.namesTool
            ? "The project's optTool would check them, but cannot be run."
            : "To teach it the dialect, set \"optTool\" in .mlird.json to your project's "
              "opt tool, or \"dialectPlugins\" or \"irdl\".";
    return;
  }
  problem.severity = Severity::Warning;
  problem.code = code::misspelledDialect;
  problem.message = "there is no dialect '" + problem.subject + "'";
  problem.help = "Did you mean '" + meant.front() + "'?";
}

void explainParseError(const Document &document, const Item &item, Problem &problem) {
  std::vector<Token> tokens = ownTokens(document.text(), item);
  auto comment = llvm::find_if(
      tokens, [](const Token &token) { return token.is(TokenKind::BlockCommentBegin); });
  if (comment != tokens.end() &&
      (comment->begin <= problem.range.begin ||
       (comment != tokens.begin() && (comment - 1)->range() == problem.range))) {
    problem = {comment->range(), Severity::Error, code::blockComment,
               "MLIR has no /* */ comments; use //"};
    return;
  }
  const docs::Entry *op = document.docsOf(item);
  if (op && !op->format.empty() && !item.generic)
    problem.help = "Expected: " + docs::syntaxLineOf(*op).text;
}

void explain(const Document &document, Problem &problem) {
  const Item *item = document.tree().itemAt(problem.range.begin);
  if (problem.code == code::tool && item && !item->traits().known &&
      StringRef(problem.message).starts_with("custom op '") &&
      StringRef(problem.message).contains("' is unknown"))
    problem.code = code::unknownOp;
  if (problem.code == code::unknownDialect)
    return explainUnknownDialect(document, problem);
  if (item && StringRef(problem.code).starts_with("amdgpu-"))
    return placeLint(document, *item, problem);
  if (item && problem.code == code::parse)
    return explainParseError(document, *item, problem);
  if (item && problem.code == code::unknownOp && item->nameRange() == problem.range)
    if (std::vector<std::string> meant = respellOp(document, *item); !meant.empty())
      problem.help = "Did you mean '" + meant.front() + "'?";
}

} // namespace

std::vector<Problem> diagnostics(const Document &document) {
  std::vector<Problem> problems = document.problems().vec();
  // The dump of one function has none of the symbols around it.
  llvm::erase_if(problems, [&](const Problem &problem) {
    return StringRef(problem.message).contains("does not reference") &&
           !dumpedPass(document, document.tree().chunkAt(problem.range.begin)).empty();
  });
  size_t explained = 0;
  for (Problem &problem : problems)
    if (problem.severity != Severity::Hint && ++explained <= maxExplained)
      explain(document, problem);
  if (!document.checkProblems)
    document.checkProblems = findCheckProblems(document);
  llvm::append_range(problems, *document.checkProblems);
  llvm::erase_if(problems, [&](const Problem &problem) { return isSilenced(document, problem); });
  std::ranges::stable_sort(problems, {}, &Problem::range);
  return problems;
}

} // namespace mlird::features
