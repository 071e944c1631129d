#include "syntax/OpText.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::syntax {
namespace {

constexpr Offset maxStretchBytes = 16 * 1024;
constexpr Offset maxHeadlineBytes = 400;

} // namespace

std::vector<Token> ownTokens(const Text &text, const Item &item) {
  std::vector<Token> tokens;
  for (Range own : item.ownRanges())
    llvm::append_range(
        tokens,
        syntax::tokenize(text, {own.begin, std::min(own.end, own.begin + maxStretchBytes)}));
  return tokens;
}

std::optional<size_t> openBracket(ArrayRef<Token> tokens) {
  int depth = 0;
  for (size_t index = tokens.size(); index-- > 0;)
    if ((depth += tokens[index].closes() - tokens[index].opens()) < 0)
      return index;
  return std::nullopt;
}

ArrayRef<Token> tokensBefore(ArrayRef<Token> tokens, Offset offset) {
  return tokens.take_while([&](const Token &token) { return token.end() <= offset; });
}

Item *opBeingTyped(const Tree &tree, Offset offset) {
  using enum TokenKind;
  Item *item = tree.regionAround({offset, offset}).itemBefore(offset);
  if (!item || offset <= item->range().end)
    return item;
  const Boundary &end = item->boundary;
  bool unfinished = end.inBrackets || end.last == Comma || end.last == Colon || end.last == Arrow ||
                    end.last == Equal;
  bool onItsLine = tree.text().lineOf(offset) == tree.text().lineOf(item->range().end);
  return !end.complete && (onItsLine || unfinished) ? item : nullptr;
}

std::vector<Range> typesIn(ArrayRef<Token> tokens) {
  using enum TokenKind;
  std::vector<Range> types;
  int parentheses = 0, others = 0;
  bool inType = false;
  for (const Token &token : tokens) {
    if (others == 0 && !token.is(Less)) {
      inType = token.is(Bang) ||
               (token.is(Word) && !llvm::is_contained({"to", "into", "from", "loc"}, token.text));
      if ((parentheses += token.is(LParen) - token.is(RParen)) < 0)
        break;
      if (inType)
        types.push_back(token.range());
    } else if (inType) {
      types.back().end = token.end();
    }
    others += token.is(Less, LBrace, LSquare) - token.is(Greater, RBrace, RSquare);
  }
  return types;
}

std::string withoutSpaces(StringRef text) {
  std::string kept = text.str();
  llvm::erase_if(kept, llvm::isSpace);
  return kept;
}

std::string headline(const Text &text, const Item &item) {
  Range range = item.range();
  if (!item.regions.empty())
    range.end = item.regions.front()->begin();
  if (range.size() <= maxHeadlineBytes)
    return StringRef(text.slice(range)).rtrim().str();
  return text.slice({range.begin, range.begin + maxHeadlineBytes}) + "…";
}

} // namespace mlird::syntax
