#include "engine/lit/update/Naming.h"

#include "engine/lit/Patterns.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine::lit {
namespace {

bool followsSigil(StringRef line, size_t at, StringRef sigils) {
  return at > 0 && sigils.contains(line[at - 1]);
}

/// A variable may hold a name with its sigil, or without. False if none holds it.
bool appendHolder(std::string &pattern, StringRef line, size_t at, const Variables &variables) {
  StringRef token = tokenAt(line, at);
  // In `%0#1`, the number is no alias.
  if (!followsSigil(line, at, "%#!^") || (line[at - 1] == '#' && llvm::isDigit(token.front())))
    return false;
  StringRef holder = variables.holderOf(line.substr(at - 1, token.size() + 1));
  if (!holder.empty() && pattern.ends_with(line[at - 1]))
    pattern.pop_back();
  else
    holder = variables.holderOf(token);
  if (!holder.empty())
    pattern += ("[[" + holder + "]]").str();
  return !holder.empty();
}

void appendText(std::string &pattern, StringRef token) {
  bool doubles = (token == "[" || token == "{") && pattern.ends_with(token);
  pattern += doubles ? "{{\\" + token.str() + "}}" : token.str();
}

} // namespace

StringRef tokenAt(StringRef text, size_t at) {
  bool isName = followsSigil(text, at, "%");
  StringRef word = text.substr(at).take_while(
      [&](char c) { return llvm::isAlnum(c) || c == '_' || (isName && c == '-'); });
  return word.empty() ? text.substr(at, 1) : word;
}

Naming::Naming(const CheckedOutput &output, const Lines &lines, const Section &section) {
  for (StringRef line : lines)
    if (std::optional<Directive> directive = output.directiveIn(line))
      syntax::forEachVariable(*directive,
                              [&](StringRef name, bool) { takenVariables.insert(name); });
  StringRef header =
      section.headerLine ? output.text.view(output.text.lineRange(*section.headerLine)) : "";
  for (size_t at = header.find('%'); at != StringRef::npos; at = header.find('%', at + 1))
    arguments.insert(tokenAt(header, at + 1));
}

std::string Naming::variableOf(StringRef value) const {
  std::string name = variableFor(("%" + value).str());
  while (takenVariables.contains(name))
    name += "_";
  return name;
}

void Naming::append(std::string &pattern, StringRef line, size_t at, const Variables &variables,
                    Replaced replaced, std::vector<std::string> &uncaptured) const {
  StringRef token = tokenAt(line, at);
  if (appendHolder(pattern, line, at, variables))
    return;
  if (!followsSigil(line, at, "%") || replaced == Name ||
      (replaced == Nothing && arguments.contains(token)))
    return appendText(pattern, token);
  pattern += "[[" + variableOf(token) + "]]";
  uncaptured.push_back(token.str());
}

std::string Naming::patternOfLine(StringRef line, const Variables &variables,
                                  ArrayRef<std::string> wanted) const {
  std::string pattern;
  size_t resultsEnd = line.starts_with("%") ? line.find(" = ") : 0;
  for (size_t at = 0; at < line.size(); at += tokenAt(line, at).size()) {
    StringRef token = tokenAt(line, at);
    bool isValue = followsSigil(line, at, "%");
    if (isValue && (at < resultsEnd || llvm::is_contained(wanted, token)))
      pattern += "[[" + variableOf(token) + ":[^ ,:]+]]";
    else if (appendHolder(pattern, line, at, variables))
      continue;
    else if (isValue)
      pattern += "{{[^ ,:]+}}";
    else
      appendText(pattern, token);
  }
  return pattern;
}

} // namespace mlird::engine::lit
