#include "syntax/lit/Directive.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::syntax {
namespace {

bool inName(char c) { return llvm::isAlnum(c) || c == '_'; }
bool inWord(char c) { return inName(c) || c == '-'; }

std::optional<CheckKind> kindOf(StringRef suffix) {
  const auto *known = llvm::find(checkSuffixes, suffix);
  if (known != checkSuffixes.end())
    return static_cast<CheckKind>(known - checkSuffixes.begin());
  unsigned count = 0;
  return suffix.consume_front("-COUNT-") && !suffix.getAsInteger(10, count) && count > 0
             ? std::optional(CheckKind::Count)
             : std::nullopt;
}

/// Takes `{LITERAL}` off the end of a directive's name. It may have spaces, and be given twice.
bool consumeLiteralModifier(StringRef &name) {
  size_t brace = name.rfind('{');
  if (brace == StringRef::npos || !name.ends_with("}") ||
      !llvm::all_of(llvm::split(name.slice(brace + 1, name.size() - 1), ','),
                    [](StringRef modifier) { return modifier.trim() == "LITERAL"; }))
    return false;
  name = name.take_front(brace);
  return true;
}

/// The `]]` that ends a variable, past those of its regular expression.
size_t findVariableEnd(StringRef text) {
  int depth = 0;
  for (size_t at = 0; at < text.size() && depth >= 0; at += text[at] == '\\' ? 2 : 1) {
    if (depth == 0 && text.substr(at).starts_with("]]"))
      return at;
    depth += (text[at] == '[') - (text[at] == ']');
  }
  return StringRef::npos;
}

PatternPart firstPartOf(StringRef pattern) {
  if (pattern.starts_with("{{")) {
    size_t end = pattern.find("}}");
    return end == StringRef::npos ? PatternPart{PatternPart::Unclosed, pattern}
                                  : PatternPart{PatternPart::Regex, pattern.take_front(end + 2), "",
                                                pattern.slice(2, end)};
  }
  if (!pattern.starts_with("[[") || pattern.starts_with("[[["))
    return {PatternPart::Plain,
            pattern.take_front(std::min(pattern.find("{{", 1), pattern.find("[[", 1)))};
  size_t end = findVariableEnd(pattern.substr(2));
  if (end == StringRef::npos)
    return {PatternPart::Unclosed, pattern};
  StringRef written = pattern.take_front(end + 4), inside = pattern.substr(2, end);
  if (inside.starts_with("#") || inside.starts_with("@"))
    return {PatternPart::Numeric, written};
  auto [name, regex] = inside.split(':');
  return {inside.contains(':') ? PatternPart::Definition : PatternPart::Use, written, name, regex};
}

void forEachInExpression(StringRef inside, llvm::function_ref<void(StringRef, bool)> visit) {
  if (inside.ltrim().starts_with("%"))
    inside = inside.split(',').second;
  while (!inside.empty()) {
    StringRef name = variableAtStart(inside);
    size_t skipped =
        std::max<size_t>(name.size(), 1 + inside.drop_front().take_while(inName).size() *
                                              (inName(inside.front()) || inside.front() == '@'));
    inside = inside.drop_front(skipped);
    if (!name.empty() && !inside.starts_with("("))
      visit(name, inside.ltrim().starts_with(":"));
  }
}

} // namespace

StringRef variableAtStart(StringRef text) {
  StringRef name = text.take_front(text.starts_with("$") +
                                   text.substr(text.starts_with("$")).take_while(inName).size());
  return name.empty() || name == "$" || llvm::isDigit(name.front()) ? "" : name;
}

std::optional<Directive> readDirective(StringRef line, ArrayRef<std::string> prefixes,
                                       ArrayRef<std::string> commentPrefixes) {
  for (size_t colon = line.find(':'); colon != StringRef::npos; colon = line.find(':', colon + 1)) {
    StringRef before = line.take_front(colon);
    bool isLiteral = consumeLiteralModifier(before);
    size_t start = before.size();
    while (start > 0 && inWord(before[start - 1]))
      --start;
    StringRef name = before.substr(start);
    if (llvm::is_contained(commentPrefixes, name))
      break;
    for (StringRef prefix : prefixes)
      if (auto kind = name.starts_with(prefix) ? kindOf(name.substr(prefix.size())) : std::nullopt)
        return Directive{name, name.take_front(prefix.size()), line.substr(colon + 1).rtrim("\r\n"),
                         *kind, isLiteral};
  }
  return std::nullopt;
}

std::vector<PatternPart> splitPattern(const Directive &directive) {
  StringRef pattern = directive.pattern.trim();
  if (directive.isLiteral)
    return {{PatternPart::Plain, pattern}};
  std::vector<PatternPart> parts;
  while (!pattern.empty())
    pattern = pattern.drop_front(parts.emplace_back(firstPartOf(pattern)).written.size());
  return parts;
}

void forEachVariable(const Directive &directive,
                     llvm::function_ref<void(StringRef name, bool defines)> visit) {
  for (const PatternPart &part : splitPattern(directive)) {
    if (part.kind == PatternPart::Numeric && part.written.starts_with("[[#"))
      forEachInExpression(part.written.drop_front(3).drop_back(2), visit);
    else if (!part.name.empty() && variableAtStart(part.name) == part.name)
      visit(part.name, part.kind == PatternPart::Definition);
  }
}

std::string escapePattern(StringRef text) {
  std::string out;
  for (auto [index, c] : llvm::enumerate(text)) {
    bool doubles = (c == '[' || c == '{') && index + 1 < text.size() && text[index + 1] == c;
    out += doubles ? std::string("{{\\") + c + "}}" : std::string(1, c);
  }
  return out;
}

} // namespace mlird::syntax
