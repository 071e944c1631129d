#pragma once

#include "syntax/Lexer.h"

namespace mlird::formats {

/// Steps over the tokens of an op.
class Cursor {
public:
  explicit Cursor(ArrayRef<syntax::Token> tokens) : rest(tokens) {}

  /// `End` after the last.
  syntax::Token peek(size_t ahead = 0) const {
    return ahead < rest.size() ? rest[ahead] : syntax::Token{.begin = end};
  }
  template <typename... Kinds>
  bool at(Kinds... kinds) const {
    return peek().is(kinds...);
  }
  void advance() { end = rest.consume_front().end(); }
  bool take(syntax::TokenKind kind) { return at(kind) && (advance(), true); }

  /// Takes a token, or a bracket with all that is in it. False if that is never closed.
  bool takeTerm();
  /// Whether one of MLIR's types starts here.
  bool atType() const;
  std::optional<Range> takeType();
  /// `A, B`, with at least one.
  std::optional<std::vector<Range>> takeTypes();
  /// `(A, B)`, or with `mayBeBare` also `A`.
  std::optional<std::vector<Range>> takeTypeGroup(bool mayBeBare);
  /// `%a` or `%a#1`.
  bool takeValue();
  /// The `::@b::@c` after a symbol.
  void takeNestedSymbols();
  /// Whether one of MLIR's attributes starts here.
  bool atAttribute() const;
  /// `hasType` says that MLIR knows the type of a number or a string, so that none can follow.
  bool takeAttribute(bool hasType);
  /// Whether nothing is left but a trailing `loc(...)`.
  bool atEnd() const { return rest.empty() || (peek().isWord("loc") && rest.back().closes()); }

  /// The end of the last token that was taken.
  Offset end = 0;

private:
  ArrayRef<syntax::Token> rest;
};

} // namespace mlird::formats
