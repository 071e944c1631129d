#include "features/lit/CheckVariables.h"

#include "syntax/lit/Checks.h"
#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

using syntax::Checks;

std::vector<size_t> variablesLike(const Checks &checks, Offset offset) {
  auto at = llvm::find_if(checks.variables, [&](const syntax::CheckVariable &each) {
    return each.range.touches(offset);
  });
  std::optional<size_t> definition = at == checks.variables.end()
                                         ? std::nullopt
                                         : checks.definitionOf(at - checks.variables.begin());
  std::vector<size_t> found;
  for (size_t index = 0; definition && index < checks.variables.size(); ++index)
    if (checks.definitionOf(index) == definition)
      found.push_back(index);
  return found;
}

bool isInDirective(const Snapshot &snapshot, Offset offset) {
  return llvm::any_of(snapshot.tree().directives(),
                      [&](Range comment) { return comment.touches(offset); });
}

} // namespace

std::vector<Reference> findCheckReferences(const Snapshot &snapshot, Offset offset) {
  std::vector<Reference> references;
  if (!isInDirective(snapshot, offset))
    return references;
  Checks checks(snapshot.tree(), snapshot.settings().lit.substitutions);
  for (size_t index : variablesLike(checks, offset))
    references.push_back({checks.variables[index].range, checks.variables[index].defines});
  return references;
}

llvm::Expected<std::vector<Edit>> renameCheckVariable(const Snapshot &snapshot, Offset offset,
                                                      StringRef newName) {
  static const llvm::Regex valid("^\\$?[A-Za-z_][A-Za-z0-9_]*$");
  if (!valid.match(newName))
    return llvm::createStringError("'" + newName + "' is not a valid name");
  Checks checks(snapshot.tree(), snapshot.settings().lit.substitutions);
  std::vector<size_t> renamed = variablesLike(checks, offset);
  // The other variable would lose a use to this one, or take one from it.
  for (auto [index, other] : llvm::enumerate(checks.variables))
    if (other.name == newName && !llvm::is_contained(renamed, index) && !renamed.empty() &&
        index > renamed.front() && checks.definitionOf(index).value_or(0) < renamed.back())
      return llvm::createStringError("'" + newName + "' is already taken, on line " +
                                     llvm::Twine(snapshot.text().lineOf(other.range.begin) + 1));
  std::vector<Edit> edits;
  for (size_t index : renamed)
    edits.push_back({checks.variables[index].range, newName.str()});
  return edits;
}

} // namespace mlird::features
