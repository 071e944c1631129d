#include "features/lit/CheckVariables.h"

#include "syntax/lit/Checks.h"
#include "text/Spelling.h"
#include "llvm/ADT/StringExtras.h"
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

std::optional<Problem> findMisspelling(const Text &text, Range comment, ArrayRef<StringRef> valid) {
  StringRef written = text.view(comment), start = written.ltrim("/ \t");
  StringRef word =
      start.take_while([](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; });
  StringRef after = start.drop_front(word.size());
  if (word.size() < 4 || !llvm::isUpper(word[0]) || !llvm::isUpper(word[1]))
    return std::nullopt;
  Offset begin = comment.begin + (start.data() - written.data());
  Problem problem{{begin, static_cast<Offset>(begin + word.size())}, Code::MisspelledDirective};
  std::string meant;
  if (llvm::is_contained(valid, word)) {
    // A bare prefix can start a sentence.
    auto endsWord = [&](StringRef suffix) { return !suffix.empty() && word.ends_with(suffix); };
    if (llvm::none_of(syntax::checkSuffixes, endsWord) && !after.ltrim().starts_with(":"))
      return std::nullopt;
    problem.range.end += after.ltrim().starts_with(":") ? after.find(':') + 1 : 0;
    meant = word.str() + ":";
  } else {
    std::vector<StringRef> similar =
        after.starts_with(":") ? similarWords(word, valid) : std::vector<StringRef>();
    // `CHECK2` is another prefix, that no RUN line uses now.
    auto digitsOf = [](StringRef name) {
      return llvm::to_vector(llvm::make_filter_range(name, llvm::isDigit));
    };
    if (similar.empty() || digitsOf(word) != digitsOf(similar.front()))
      return std::nullopt;
    meant = similar.front();
  }
  problem.message =
      "FileCheck ignores this line: '" + text.slice(problem.range) + "' is not a directive";
  problem.help = "Did you mean '" + meant + "'?";
  problem.payload = payload::Replacement{meant};
  return problem;
}

} // namespace

std::vector<Reference> findCheckReferences(const Snapshot &snapshot, Offset offset) {
  std::vector<Reference> references;
  if (!isInDirective(snapshot, offset))
    return references;
  Checks checks(snapshot.tree());
  for (size_t index : variablesLike(checks, offset))
    references.push_back({checks.variables[index].range, checks.variables[index].defines});
  return references;
}

llvm::Expected<std::vector<Edit>> renameCheckVariable(const Snapshot &snapshot, Offset offset,
                                                      StringRef newName) {
  static const llvm::Regex valid("^\\$?[A-Za-z_][A-Za-z0-9_]*$");
  if (!valid.match(newName))
    return llvm::createStringError("'" + newName + "' is not a valid name");
  Checks checks(snapshot.tree());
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

std::vector<Problem> findCheckProblems(const Snapshot &snapshot) {
  std::vector<Problem> problems;
  Checks checks(snapshot.tree());
  for (auto [index, variable] : llvm::enumerate(checks.variables))
    if (!checks.definitionOf(index) && !llvm::is_contained(checks.predefined, variable.name))
      problems.push_back({variable.range, Code::UndefinedCheckVariable,
                          ("FileCheck has no variable '" + variable.name + "' here").str(),
                          ("Define it first, as in [[" + variable.name + ":.*]].").str()});

  std::vector<std::string> names;
  for (const std::string &prefix : checks.prefixes)
    for (StringRef suffix : syntax::checkSuffixes)
      names.push_back(prefix + suffix.str());
  std::vector<StringRef> valid(names.begin(), names.end());
  ArrayRef<syntax::CheckDirective> rest = checks.directives;
  for (Range comment : snapshot.tree().directives()) {
    if (!rest.empty() && rest.front().comment == comment)
      rest = rest.drop_while(
          [&](const syntax::CheckDirective &each) { return each.comment == comment; });
    else if (std::optional<Problem> problem = findMisspelling(snapshot.text(), comment, valid))
      problems.push_back(*problem);
  }
  return problems;
}

} // namespace mlird::features
