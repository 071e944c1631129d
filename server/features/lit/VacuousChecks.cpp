#include "features/lit/VacuousChecks.h"

#include "features/fixes/Changes.h"
#include "syntax/lit/CheckedNames.h"
#include "text/Spelling.h"

namespace mlird::features {
namespace {

/// FileCheck also matches a part of a longer name. An attribute on an op has a dot too, and is
/// defined by no record, but the text or the project's code then has its name.
bool mayBePrinted(const Snapshot &snapshot, StringRef name) {
  const schema::Index &known = snapshot.project()->withPasses;
  auto contains = [&](StringRef other) { return other.contains(name); };
  if (llvm::any_of(known.names(), contains) ||
      llvm::any_of(known.names<schema::Unreadable>(), contains) ||
      known.has<schema::Unreadable>(name.split('.').second.ltrim('.')))
    return true;
  syntax::Lexer lexer(snapshot.text(), {0, snapshot.text().size()});
  for (Token token; !(token = lexer.next()).is(TokenKind::End);)
    if (token.text.contains(name))
      return true;
  return false;
}

std::optional<Problem> judge(const Snapshot &snapshot, const syntax::CheckedName &checked) {
  const schema::Index &schema = snapshot.schema();
  const auto *dialect = schema.find<schema::Dialect>(checked.dialect());
  StringRef name = checked.name;
  if (!dialect || dialect->isIncomplete || checked.isPartial || !llvm::isAlpha(name[0]) ||
      !schema.names(name).empty() || (dialect->isForeign && !snapshot.project()->knowsWorkspace) ||
      mayBePrinted(snapshot, name))
    return std::nullopt;
  if (name.ends_with(".") && snapshot.text().pageFrom(checked.range.end).starts_with("*"))
    return Problem{checked.range, Code::VacuousCheck,
                   "this can never fail: FileCheck takes '.*' as it is",
                   "For any text, write {{.*}}."};
  Problem problem{checked.range, Code::VacuousCheck,
                  "this can never fail: there is no op '" + name.str() + "'"};
  std::vector<StringRef> meant = similarWords(name, schema.opNames(dialect->name + "."));
  if (const auto *change = schema.find<schema::Change>(name)) {
    // A project on an older MLIR still has it, and then shows that by its records or its tool.
    if (snapshot.compiler())
      return std::nullopt;
    problem.help = describeChange(*change);
  } else if (!meant.empty()) {
    problem.help = "Did you mean '" + meant.front().str() + "'?";
    problem.payload = payload::Replacement{meant.front().str()};
  } else if (!dialect->isForeign) {
    // It may be an op of another version of MLIR, or an attribute.
    return std::nullopt;
  }
  return problem;
}

} // namespace

std::vector<Problem> findVacuousChecks(const Snapshot &snapshot, const syntax::Checks &checks) {
  std::vector<Problem> problems;
  for (const syntax::CheckDirective &directive : checks.directives)
    if (directive.kind == syntax::CheckKind::Not)
      for (const syntax::CheckedName &name :
           syntax::findCheckedNames(snapshot.text(), directive.comment))
        if (std::optional<Problem> problem = judge(snapshot, name))
          problems.push_back(std::move(*problem));
  return problems;
}

} // namespace mlird::features
