#include "syntax/lit/Checks.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::syntax {
namespace {

bool inName(char c) { return llvm::isAlnum(c) || c == '_'; }

StringRef nameAtStart(StringRef text) {
  StringRef name = text.take_front(text.starts_with("$") +
                                   text.substr(text.starts_with("$")).take_while(inName).size());
  return name.empty() || name == "$" || llvm::isDigit(name.front()) ? "" : name;
}

/// The length of the suffix that follows a prefix, if the two make a directive.
std::optional<size_t> suffixLength(StringRef rest) {
  StringRef suffix =
      rest.take_while([](char c) { return llvm::isUpper(c) || llvm::isDigit(c) || c == '-'; });
  StringRef after = rest.drop_front(suffix.size());
  bool known = llvm::is_contained(checkSuffixes, suffix) || suffix.starts_with("-COUNT-");
  return known && (after.starts_with(":") || after.starts_with("{LITERAL}:"))
             ? std::optional(suffix.size())
             : std::nullopt;
}

/// The `]]` that ends a variable, past those of its regular expression.
size_t findVariableEnd(StringRef text) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (depth == 0 && text.substr(at).starts_with("]]"))
      return at;
    depth += (text[at] == '[') - (text[at] == ']');
  }
  return StringRef::npos;
}

void forEachVariable(StringRef pattern,
                     llvm::function_ref<void(StringRef name, bool defines)> visit) {
  while (!(pattern = pattern.substr(pattern.find_first_of("[{"))).empty()) {
    size_t end = pattern.starts_with("[[") && !pattern.starts_with("[[[")
                     ? findVariableEnd(pattern.substr(2))
                     : StringRef::npos;
    if (end == StringRef::npos) {
      pattern = pattern.starts_with("{{") ? pattern.split("}}").second : pattern.drop_front();
      continue;
    }
    StringRef inside = pattern.substr(2, end);
    pattern = pattern.substr(end + 4);
    if (!inside.consume_front("#")) {
      if (StringRef name = nameAtStart(inside);
          !name.empty() && (name == inside || inside[name.size()] == ':'))
        visit(name, name != inside);
      continue;
    }
    if (inside.ltrim().starts_with("%"))
      inside = inside.split(',').second;
    while (!inside.empty()) {
      StringRef name = nameAtStart(inside);
      size_t skipped =
          std::max<size_t>(name.size(), 1 + inside.drop_front().take_while(inName).size() *
                                                (inName(inside.front()) || inside.front() == '@'));
      inside = inside.drop_front(skipped);
      if (!name.empty() && !inside.starts_with("("))
        visit(name, inside.ltrim().starts_with(":"));
    }
  }
}

} // namespace

std::vector<std::string> prefixesOf(const Command &fileCheck) {
  std::vector<std::string> prefixes;
  for (StringRef flag : {"check-prefix", "check-prefixes"})
    for (StringRef list : fileCheck.valuesOf(flag))
      for (StringRef prefix : llvm::split(list, ','))
        if (!prefix.empty())
          prefixes.push_back(prefix.str());
  return prefixes.empty() ? std::vector<std::string>{"CHECK"} : prefixes;
}

Checks::Checks(const Tree &tree) {
  std::vector<RunLine> lines = findRunLines(tree);
  if (lines.empty())
    prefixes = {"CHECK"};
  for (const RunLine &line : lines) {
    for (const Command &command :
         llvm::make_filter_range(line.commands, std::mem_fn(&Command::isFileCheck))) {
      llvm::append_range(prefixes, prefixesOf(command));
      for (StringRef word : command.words)
        if (word.consume_front("-D"))
          predefined.push_back(
              nameAtStart(word.substr(word.split('=').first.find_last_of("#,") + 1)).str());
    }
  }
  llvm::sort(prefixes);
  prefixes.erase(llvm::unique(prefixes), prefixes.end());

  for (Range comment : tree.directives()) {
    StringRef written = tree.text().view(comment), start = written.ltrim("/ \t");
    auto rangeOf = [&](StringRef part) {
      Offset begin = comment.begin + (part.data() - written.data());
      return Range{begin, static_cast<Offset>(begin + part.size())};
    };
    for (StringRef prefix : prefixes) {
      std::optional<size_t> suffix =
          start.starts_with(prefix) ? suffixLength(start.substr(prefix.size())) : std::nullopt;
      if (!suffix)
        continue;
      directives.push_back({comment, rangeOf(start.take_front(prefix.size() + *suffix)), prefix});
      if (StringRef pattern = start.substr(prefix.size() + *suffix); pattern.starts_with(":"))
        forEachVariable(pattern, [&](StringRef name, bool defines) {
          variables.push_back({rangeOf(name), name, prefix, defines});
        });
    }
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
