#include "syntax/lit/Checks.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::syntax {

static std::vector<std::string> listedBy(const Command &fileCheck, ArrayRef<StringRef> flags,
                                         std::vector<std::string> usual) {
  std::vector<std::string> prefixes;
  for (StringRef flag : flags)
    for (StringRef list : fileCheck.valuesOf(flag))
      for (StringRef prefix : llvm::split(list, ','))
        if (!prefix.empty())
          prefixes.push_back(prefix.str());
  return prefixes.empty() ? usual : prefixes;
}

std::vector<std::string> prefixesOf(const Command &fileCheck) {
  return listedBy(fileCheck, {"check-prefix", "check-prefixes"}, {"CHECK"});
}

std::vector<std::string> commentPrefixesOf(const Command &fileCheck) {
  return listedBy(fileCheck, {"comment-prefixes"}, {"COM", "RUN"});
}

Checks::Checks(const Tree &tree, Substitutions substitutions)
    : runLines(findRunLines(tree, substitutions)) {
  if (runLines.empty())
    prefixes = {"CHECK"};
  std::vector<std::string> commentPrefixes = commentPrefixesOf({});
  for (const RunLine &line : runLines) {
    for (const Command &command :
         llvm::make_filter_range(line.commands, std::mem_fn(&Command::isFileCheck))) {
      llvm::append_range(prefixes, prefixesOf(command));
      llvm::append_range(commentPrefixes, commentPrefixesOf(command));
      for (StringRef word : command.words)
        if (word.consume_front("-D"))
          predefined.push_back(
              variableAtStart(word.substr(word.split('=').first.find_last_of("#,") + 1)).str());
    }
  }
  llvm::sort(prefixes);
  prefixes.erase(llvm::unique(prefixes), prefixes.end());

  for (Range comment : tree.directives()) {
    StringRef written = tree.text().view(comment);
    std::optional<Directive> directive = readDirective(written, prefixes, commentPrefixes);
    if (!directive)
      continue;
    directives.push_back({*directive, comment});
    forEachVariable(*directive, [&](StringRef name, bool defines) {
      Offset begin = comment.begin + (name.data() - written.data());
      variables.push_back({{begin, Offset(begin + name.size())}, name, directive->prefix, defines});
    });
  }

  // A use has the latest value, and one from its own prefix before another's.
  llvm::DenseMap<std::pair<StringRef, StringRef>, size_t> latest;
  for (auto [index, variable] : llvm::enumerate(variables)) {
    if (variable.defines)
      latest[{variable.name, variable.prefix}] = latest[{variable.name, ""}] = index;
    auto found = latest.find({variable.name, variable.prefix});
    if (found == latest.end())
      found = latest.find({variable.name, ""});
    definitions.push_back(found == latest.end() ? std::nullopt : std::optional(found->second));
  }
}

} // namespace mlird::syntax
