#include "syntax/lit/CheckedNames.h"

#include "syntax/lit/Directive.h"
#include "syntax/lit/RunLines.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::syntax {

static bool isInName(char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; }

std::vector<CheckedName> findCheckedNames(const Text &text, Range comment) {
  StringRef whole = text.view(comment);
  auto [keyword, pattern] = whole.ltrim("/ \t").split(':');
  bool isLiteral = keyword.consume_back("{LITERAL}");
  if (keyword.empty() || !llvm::isUpper(keyword[0]) || keyword.contains(' ') ||
      !pattern.contains('.') || (keyword.size() > 1 && llvm::isLower(keyword[1])) ||
      hasLitKeyword(whole))
    return {};
  std::vector<CheckedName> names;
  for (const PatternPart &part : splitPattern({.pattern = pattern, .isLiteral = isLiteral})) {
    StringRef plain = part.kind == PatternPart::Plain ? part.written : "";
    for (size_t at = 0; at < plain.size(); ++at) {
      size_t begin = at;
      at += plain.substr(at).take_while(isInName).size();
      StringRef word = plain.slice(begin, at);
      char before = begin > 0 ? plain[begin - 1] : ' ';
      if (!word.contains('.') || !llvm::isAlpha(word[0]) || StringRef("%@^$").contains(before))
        continue;
      StringRef name = plain.slice(begin - (before == '!' || before == '#'), at);
      auto start = static_cast<Offset>(comment.begin + (name.data() - whole.data()));
      names.push_back({{start, static_cast<Offset>(start + name.size())},
                       name,
                       (begin == 0 && plain.begin() > pattern.ltrim().begin()) ||
                           (at == plain.size() && plain.end() < pattern.rtrim().end())});
    }
  }
  return names;
}

std::optional<CheckedName> checkedNameAt(const Text &text, Offset offset) {
  if (Token comment = tokenAt(text, offset); comment.is(TokenKind::Comment))
    for (const CheckedName &name : findCheckedNames(text, comment.range()))
      if (name.range.touches(offset))
        return name;
  return std::nullopt;
}

} // namespace mlird::syntax
