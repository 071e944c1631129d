#include "formats/Cursor.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::formats {

using enum syntax::TokenKind;

bool Cursor::takeTerm() {
  int depth = 0;
  do {
    if (at(End))
      return false;
    depth += peek().opens() - peek().closes();
    advance();
  } while (depth > 0);
  return true;
}

bool Cursor::atType() const {
  StringRef word = peek().text;
  if (!at(Word))
    return at(Bang, LParen);
  if (llvm::is_contained({"index", "none", "tensor", "memref", "vector", "complex", "tuple"}, word))
    return true;
  StringRef kind = word.take_until(llvm::isDigit);
  return kind != word && llvm::is_contained({"i", "si", "ui", "f", "bf", "tf"}, kind);
}

std::optional<Range> Cursor::takeType() {
  Offset begin = peek().begin;
  bool isFunction = at(LParen), isDialects = at(Bang);
  bool hasBody = at(Word) && llvm::none_of(peek().text, llvm::isDigit);
  if (!atType() || !takeTerm())
    return std::nullopt;
  // MLIR gives a `<` to a dialect's type only if it touches the name.
  if (at(Less) && (hasBody || (isDialects && peek().begin == end)) && !takeTerm())
    return std::nullopt;
  if (isFunction && !(take(Arrow) && takeTypeGroup(/*mayBeBare=*/true)))
    return std::nullopt;
  return Range{begin, end};
}

std::optional<std::vector<Range>> Cursor::takeTypes() {
  std::vector<Range> types;
  do {
    std::optional<Range> type = takeType();
    if (!type)
      return std::nullopt;
    types.push_back(*type);
  } while (take(Comma));
  return types;
}

std::optional<std::vector<Range>> Cursor::takeTypeGroup(bool mayBeBare) {
  if (!take(LParen)) {
    std::optional<Range> type = mayBeBare ? takeType() : std::nullopt;
    return type ? std::optional(std::vector{*type}) : std::nullopt;
  }
  auto types = at(RParen) ? std::vector<Range>() : takeTypes();
  return types && take(RParen) ? types : std::nullopt;
}

bool Cursor::takeValue() {
  if (!take(Value))
    return false;
  if (at(Hash) && peek().begin == end)
    advance();
  return true;
}

void Cursor::takeNestedSymbols() {
  while (at(Colon) && peek(1).is(Colon) && peek(2).is(Symbol))
    for (int token = 0; token < 3; ++token)
      advance();
}

bool Cursor::atAttribute() const {
  return atType() || at(Symbol, Number, String, Hash, LSquare, LBrace) || peek().text == "-" ||
         llvm::is_contained({"affine_map", "affine_set", "array", "dense", "dense_resource",
                             "distinct", "false", "loc", "sparse", "strided", "true", "unit"},
                            peek().text);
}

bool Cursor::takeAttribute(bool hasType) {
  auto takeOwnType = [&] { return !take(Colon) || takeType(); };
  if (atType())
    return takeType().has_value();
  if (take(Symbol)) {
    takeNestedSymbols();
    return true;
  }
  if (peek().text == "-" && peek(1).is(Number))
    advance();
  if (take(Number) || take(String))
    return hasType || takeOwnType();
  if (StringRef name = peek().text; take(Hash)) {
    bool hasBody = at(Less) && peek().begin == end, isAlias = !hasBody && !name.contains('.');
    return isAlias || ((!hasBody || takeTerm()) && takeOwnType());
  }
  if (!at(Word))
    return at(LSquare, LBrace) && takeTerm();
  StringRef word = peek().text;
  if (llvm::is_contained({"true", "false", "unit"}, word))
    return take(Word);
  // The others, such as `dense<...>` and `distinct[0]<...>`, are MLIR's to judge.
  if (!peek(1).opens() || peek(1).is(LBrace))
    return false;
  advance();
  bool isElements = llvm::is_contained({"dense", "dense_resource", "sparse"}, word);
  return takeTerm() && (word != "distinct" || takeTerm()) &&
         (!isElements || hasType || takeOwnType());
}

} // namespace mlird::formats
