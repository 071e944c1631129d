#include "engine/analysis/defined/FormatCursor.h"

namespace mlird::engine {

using enum syntax::TokenKind;

bool FormatCursor::takeLiteral(StringRef literal) {
  syntax::Token token = peek();
  if (token.text == literal)
    return take(token.kind);
  // Our lexer and MLIR's cut `>=` and `...` differently.
  bool isCutDifferently =
      token.is(Other) && (token.text.starts_with(literal) || literal.starts_with(token.text));
  return !isCutDifferently && fail("expected '" + literal + "'");
}

bool FormatCursor::takeInteger() {
  if (peek().isWord("true") || peek().isWord("false"))
    return take(Word);
  if (peek().text == "-")
    advance();
  return (!peek().text.contains('.') && take(Number)) || fail("expected integer value");
}

std::optional<Part> FormatCursor::takeUsualType() {
  std::string prefix = ("!" + dialect + ".").str();
  if (!at(Word) || !docs->has(prefix + peek().text.str())) {
    std::optional<Range> type = takeType();
    return type ? std::optional(Part{.range = *type, .isGuess = true}) : std::nullopt;
  }
  // A dialect's `tensor` may mean its own or MLIR's.
  bool isAmbiguous = atType();
  Offset begin = peek().begin;
  advance();
  if (at(Less) && !takeTerm())
    return std::nullopt;
  return Part{isAmbiguous ? Range() : Range{begin, end}, prefix, "", /*isGuess=*/true};
}

std::optional<std::vector<Part>> FormatCursor::takeUsualTypes() {
  std::vector<Part> types;
  do {
    std::optional<Part> type = takeUsualType();
    if (!type)
      return std::nullopt;
    types.push_back(*type);
  } while (take(Comma));
  return types;
}

} // namespace mlird::engine
