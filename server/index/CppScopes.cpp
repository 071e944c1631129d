#include "index/CppScopes.h"

namespace mlird::index {

std::string CppScopes::takePath(size_t &index) const {
  std::string path;
  for (; index < tokens.size() && (tokens[index].isWord() || tokens[index] == "::"); ++index)
    if (tokens[index].isWord())
      path += "::" + tokens[index].str();
  return path;
}

std::string CppScopes::expanded(StringRef path) const {
  StringRef first = path.substr(2).split("::").first;
  auto alias = aliases.find(first);
  return alias == aliases.end() ? path.str() : alias->second + path.substr(2 + first.size()).str();
}

void CppScopes::advanceTo(size_t index) {
  for (; position < index; ++position) {
    const CodeToken &token = tokens[position];
    size_t next = position + 1;
    if (token == "{") {
      // `extern "C" {` is no scope of its own.
      braces.push_back(
          {position > 0 && tokens[position - 1].isString(), around.size(), usings.size()});
    } else if (token == "}" && !braces.empty()) {
      around.resize(braces.back().aroundBytes);
      // What a namespace uses is still used where it is opened again.
      if (!braces.back().isNamespace)
        usings.resize(braces.back().usingCount);
      braces.pop_back();
    } else if (token == "using" && next < tokens.size()) {
      bool isNamespace = tokens[next] == "namespace";
      std::string path = expanded(takePath(next += isNamespace));
      if (next < tokens.size() && tokens[next] == ";")
        usings.push_back(isNamespace ? path + "::" : path);
      position += isNamespace;
    } else if (token == "namespace") {
      std::string name = takePath(next);
      if (next < tokens.size() && tokens[next] == "=") {
        std::string path = expanded(takePath(++next));
        aliases[StringRef(name).substr(2)] = path;
      } else if (next < tokens.size() && tokens[next] == "{") {
        braces.push_back({true, around.size(), usings.size()});
        around += name;
        position = next;
      }
    }
  }
}

size_t CppScopes::startOfName(size_t index) const {
  while (index >= 2 && tokens[index - 1] == "::" && tokens[index - 2].isWord() &&
         // In `LogicalResult ::acme::AddOp::verify()`, the first word is a type.
         tokens[index - 2].end() == tokens[index - 1].begin())
    index -= 2;
  return index;
}

/// How directly the name leads to the class in a namespace: more for an inner scope, and 0 for not.
unsigned CppScopes::nearness(StringRef space, StringRef qualifier, StringRef name) const {
  constexpr unsigned byQualifier = 1, byUsing = 2, byScope = 3;
  if (!space.consume_back(qualifier))
    return 0;
  if (!space.empty() && StringRef(around + "::").starts_with((space + "::").str()))
    return byScope + space.size();
  std::string full = (space + "::" + name).str();
  for (StringRef used : usings)
    if (used.ends_with("::") ? space.ends_with(used.drop_back(2))
                             : StringRef(full).ends_with(used) && used.size() > name.size() + 2)
      return byUsing;
  return space.empty() ? byUsing : qualifier.empty() ? 0 : byQualifier;
}

CppScopes::Match CppScopes::match(size_t index, StringRef wanted,
                                  ArrayRef<std::string> rivals) const {
  std::string qualifier;
  for (size_t part = startOfName(index); part < index; part += 2)
    qualifier += "::" + tokens[part].str();
  qualifier = expanded(qualifier);
  unsigned own = nearness(wanted, qualifier, tokens[index]), best = 0;
  for (const std::string &rival : rivals)
    best = std::max(best, nearness(rival, qualifier, tokens[index]));
  if (own != best)
    return own > best ? Yes : No;
  // A header may have the `using` that makes it visible.
  return own > 0 || qualifier.empty() ? Guess : No;
}

} // namespace mlird::index
