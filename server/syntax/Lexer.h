#pragma once

#include "text/Text.h"

namespace mlird::syntax {

enum class TokenKind : uint8_t {
  End,
  Word,
  Number,
  String,
  /// Names with their sigils: `%`, `^`, `@`, `#` and `!`. The name may be missing.
  Value,
  Block,
  Symbol,
  Hash,
  Bang,
  LParen,
  RParen,
  LSquare,
  RSquare,
  LBrace,
  RBrace,
  Less,
  Greater,
  Arrow,
  Colon,
  Comma,
  Equal,
  /// `{-#` and `#-}`.
  MetadataBegin,
  MetadataEnd,
  /// `/*` and `*/`, which MLIR does not have but people type.
  BlockCommentBegin,
  BlockCommentEnd,
  Comment,
  /// Any other character. An unclosed quote is one, so the rest of its line keeps its meaning.
  Other,
};

struct Token {
  /// The `indent` of a token that is not the first on its line.
  static constexpr uint16_t midLine = UINT16_MAX;

  TokenKind kind = TokenKind::End;
  uint16_t indent = midLine;
  Offset begin = 0;
  StringRef text;

  Offset end() const { return begin + text.size(); }
  Range range() const { return {begin, end()}; }
  bool startsLine() const { return indent != midLine; }
  template <typename... Kinds>
  bool is(Kinds... kinds) const {
    return ((kind == kinds) || ...);
  }
  bool isWord(StringRef word) const { return kind == TokenKind::Word && text == word; }
  bool opens() const {
    return is(TokenKind::LParen, TokenKind::LSquare, TokenKind::LBrace, TokenKind::Less);
  }
  bool closes() const {
    return is(TokenKind::RParen, TokenKind::RSquare, TokenKind::RBrace, TokenKind::Greater);
  }
};

/// Splits a range of a text into tokens. No token spans lines, so lexing can start at any line or
/// token. A copy is cheap, and is the way to look ahead. An edit of the text invalidates it.
class Lexer {
public:
  Lexer(const Text &text, Range range);

  /// The next token that is not a comment.
  Token next() {
    Token token = nextOrComment();
    while (token.is(TokenKind::Comment))
      token = nextOrComment();
    return token;
  }
  Token nextOrComment();

  /// The next token if it is on the current line, else `End`.
  Token nextOnLine() {
    Token token = next();
    return token.startsLine() ? Token() : token;
  }

private:
  void loadPage(Offset offset);
  TokenKind scan();

  const Text *text;
  Offset limit;
  const char *cursor = nullptr, *pageBegin = nullptr, *pageEnd = nullptr;
  Offset pageOffset = 0;
  uint32_t indent = Token::midLine;
};

/// The length of the string literal that starts `rest`, or 0 if its line does not close it.
size_t stringLength(StringRef rest);

/// The characters that the inside of a string literal stands for, as `é` for `\C3\A9`.
std::string unescape(StringRef written);

/// The tokens of `range`, without comments.
std::vector<Token> tokenize(const Text &text, Range range);

/// The token or comment under a cursor. Between two tokens, a name wins over punctuation.
Token tokenAt(const Text &text, Offset offset);

} // namespace mlird::syntax
