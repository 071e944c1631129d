#include "features/diagnostics/Advice.h"

#include "dialect/docs/SyntaxLine.h"
#include "features/docs/WrittenAttribute.h"
#include "features/fixes/Changes.h"
#include "features/fixes/MissingTerminator.h"
#include "features/fixes/Misspellings.h"
#include "syntax/OpText.h"
#include "text/Spelling.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::features {
namespace {

std::string didYouMean(StringRef word) { return ("Did you mean '" + word + "'?").str(); }

void explainUnknownDialect(const Snapshot &snapshot, Problem &problem) {
  const std::string &dialect = std::get<payload::Dialect>(problem.payload).name;
  std::vector<std::string> meant = respellDialect(snapshot, problem);
  if (meant.empty()) {
    const std::string &skipped = snapshot.configuration().skipped;
    problem.help =
        !skipped.empty() ? "mlird " + skipped + "."
        : snapshot.configuration().namesTool
            ? "The project's optTool would check them, but cannot be run."
        : snapshot.configuration().namesPython
            ? "No package of the project's Python has the dialect."
            : "To teach it the dialect, set \"optTool\" in .mlird.json to your project's "
              "opt tool, or \"python\" to an interpreter with its bindings.";
    return;
  }
  problem.code = Code::MisspelledDialect;
  problem.severity = infoOf(problem.code).severity;
  problem.message = "there is no dialect '" + dialect + "'";
  problem.help = didYouMean(meant.front());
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
        snapshot.schema().has(ref.str()))
      continue;
    std::vector<StringRef> meant =
        similarWords(ref.str(), snapshot.schema().names((ref.str().split('.').first + ".").str()));
    if (!meant.empty()) {
      problem.help = didYouMean(meant.front());
      return;
    }
  }
  std::vector<std::string> namesakes =
      opsNamed(snapshot.schema(), snapshot.text().view(item.nameRange()));
  if (item.traits().known && !namesakes.empty() && namesakes.front() != item.opName()) {
    problem.help =
        ("This is read as '" + item.opName() + "'. " + didYouMean(namesakes.front())).str();
    return;
  }
  const schema::Definition *op = snapshot.definitionOf(item);
  if (op && !op->usage().empty() && !item.generic)
    problem.help = "Expected: " + docs::syntaxLineOf(*op).text;
}

/// Upstream removes ops and changes their syntax, and most projects pin another version than ours.
void nameTheJudge(const Snapshot &snapshot, const Item &item, Problem &problem) {
  const schema::Dialect *dialect =
      snapshot.schema().find<schema::Dialect>(item.opName().split('.').first);
  if (dialect && !dialect->isForeign && !item.traits().foreign &&
      !snapshot.configuration().namesTool && !snapshot.compiler())
    problem.help += std::string(problem.help.empty() ? "" : "\n") + "MLIR " +
                    std::to_string(LLVM_VERSION_MAJOR) +
                    " judges this. For another version, set \"optTool\" or "
                    "\"tablegenIncludeDirs\" in .mlird.json.";
}

/// Versions differ in the keywords, operands and punctuation of an op's own syntax. They do not in
/// literals, aliases, the generic form, or the need to close a bracket.
bool mayBeOtherSyntax(const Snapshot &snapshot, const Item &item, const Problem &problem) {
  using enum TokenKind;
  int open = 0;
  for (const Token &token : ownTokens(snapshot.text(), item))
    open += token.is(LParen, LSquare) - token.is(RParen, RSquare);
  Token blamed = syntax::tokenAt(snapshot.text(), problem.range.begin + 1);
  return !item.generic && open == 0 && !blamed.is(Number, String) &&
         !(blamed.is(Hash, Bang) && !blamed.text.contains('.'));
}

void adviseOnSyntax(const Snapshot &snapshot, const Item &item, Problem &problem) {
  if (std::optional<MisspelledType> type = findMisspelledType(snapshot, item, problem)) {
    problem.range = type->range;
    problem.help = "'" + snapshot.text().slice(type->range) + "' is not a type." +
                   (type->meant.empty() ? "" : " " + didYouMean(type->meant.front()));
    return;
  }
  const schema::Change *changed = findChange(snapshot, item, problem);
  if (changed)
    problem.help = describeChange(*changed);
  else
    explainParseError(snapshot, item, problem);
  if (problem.code == Code::Parse && !problem.help.empty() &&
      (changed || mayBeOtherSyntax(snapshot, item, problem)))
    nameTheJudge(snapshot, item, problem);
}

void adviseOnUnknownOp(const Snapshot &snapshot, const Item &item, Problem &problem) {
  if (std::vector<std::string> meant = respellOp(snapshot, item); !meant.empty()) {
    problem.help = didYouMean(meant.front());
    return;
  }
  if (const schema::Change *changed = findChange(snapshot, item, problem))
    problem.help = describeChange(*changed);
  nameTheJudge(snapshot, item, problem);
}

/// The op directly in `region` that has a definition of a value somewhere inside it; or null.
const Item *findHolder(const syntax::Region &region, syntax::Name value) {
  const Item *first = nullptr;
  for (const Item *op : region.itemsWithRegions()) {
    bool holds = !op->traits().isolated && llvm::any_of(op->regions, [&](const auto &inner) {
      return !inner->definitionsOf(value).empty() || syntax::guessArgument(*inner, value) ||
             findHolder(*inner, value);
    });
    if (holds && (!first || op->begin() < first->begin()))
      first = op;
  }
  return first;
}

/// For a value that is used outside the region that defines it.
bool explainEscape(const Snapshot &snapshot, Occurrence use, Problem &problem) {
  for (const Item *inner = use.item; inner->parent() && inner->parent()->parent();
       inner = inner->parent()) {
    if (const Item *holder = findHolder(*inner->region(), use.ref->name);
        holder && holder != inner) {
      problem.help = llvm::formatv("'{0}' exists only inside the '{1}' on line {2}. To use it "
                                   "here, make it a result of that op.",
                                   use.ref->str(), holder->opName(),
                                   snapshot.text().lineOf(holder->begin()) + 1);
      return true;
    }
    if (inner->parent()->traits().isolated || inner->parent()->symbol())
      break;
  }
  return false;
}

/// MLIR's message does not say which name it means.
void nameUndefined(const Snapshot &snapshot, const Item &item, Problem &problem) {
  Occurrence use = syntax::occurrenceAt(snapshot.tree(), problem.range.begin);
  if (!use || use.item != &item || !problem.help.empty() || syntax::resolve(use))
    return;
  if (use.ref->isValue() && explainEscape(snapshot, use, problem))
    return;
  problem.help = ("Nothing defines '" + use.ref->str() + "' here.").str();
  if (std::vector<StringRef> meant = respellName(snapshot, use); !meant.empty())
    problem.help += " " + didYouMean(meant.front());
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
    adviseOnSyntax(snapshot, *item, problem);
  } else if (problem.code == Code::UnknownOp && item->nameRange() == problem.range) {
    adviseOnUnknownOp(snapshot, *item, problem);
  } else if (problem.code == Code::UndefinedOp) {
    if (std::vector<std::string> meant = respellOp(snapshot, *item); !meant.empty())
      problem.help = didYouMean(meant.front());
  } else if (problem.code == Code::UndefinedValue || problem.code == Code::UndefinedBlock) {
    nameUndefined(snapshot, *item, problem);
  } else if (std::optional<StringRef> name = infoOf(problem.code).has(CodeInfo::FromVerifier)
                                                 ? findMissingTerminator(snapshot, *item, problem)
                                                 : std::nullopt) {
    problem.help = ("A '" + *name + "' is missing at the end of the block.").str();
  }
}

} // namespace mlird::features
