#include "syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"

#include <array>
#include <cstring>

namespace mlird::syntax {
namespace {

enum : uint8_t { InWord = 1, InSuffix = 2 };

constexpr std::array<uint8_t, 256> characterClasses = [] {
  std::array<uint8_t, 256> classes{};
  for (int c = 0; c < 128; ++c)
    if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
        c == '$' || c == '.')
      classes[c] = InWord | InSuffix;
  classes['-'] = InSuffix;
  return classes;
}();

// These rely on the NUL after each page.
const char *skipClass(const char *at, uint8_t wanted) {
  while (characterClasses[static_cast<unsigned char>(*at)] & wanted)
    ++at;
  return at;
}

const char *skipDigits(const char *at) {
  while (llvm::isDigit(*at))
    ++at;
  return at;
}

const char *skipNumber(const char *at) {
  if (at[0] == '0' && at[1] == 'x' && llvm::isHexDigit(at[2])) {
    for (at += 2; llvm::isHexDigit(*at);)
      ++at;
    return at;
  }
  at = skipDigits(at);
  if (*at != '.')
    return at;
  at = skipDigits(at + 1);
  if (*at != 'e' && *at != 'E')
    return at;
  const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
  return llvm::isDigit(*digits) ? skipDigits(digits) : at;
}

/// Like `find_first_of`, at the speed of `memchr`, which matters in a 100 MB constant.
size_t findLineBreak(StringRef text) {
  size_t feed = text.find('\n');
  return std::min(feed, text.take_front(feed).find('\r'));
}

} // namespace

size_t stringLength(StringRef rest) {
  for (size_t quote = rest.find('"', 1); quote != StringRef::npos;
       quote = rest.find('"', quote + 1)) {
    size_t backslashes = quote - rest.take_front(quote).rtrim('\\').size();
    if (backslashes % 2 == 0)
      return findLineBreak(rest.take_front(quote)) == StringRef::npos ? quote + 1 : 0;
  }
  return 0;
}

Lexer::Lexer(const Text &text, Range range) : text(&text), limit(std::min(range.end, text.size())) {
  Offset lineBegin = text.lineAround(range.begin).begin;
  if (lineBegin == 0 && text.pageFrom(0).starts_with(byteOrderMark))
    lineBegin = byteOrderMark.size();
  range.begin = std::max(range.begin, lineBegin);
  if (text.view({lineBegin, range.begin}).ltrim(" \t").empty())
    indent = std::min<Offset>(range.begin - lineBegin, Token::midLine - 1);
  loadPage(range.begin);
}

void Lexer::loadPage(Offset offset) {
  StringRef page = text->pageFrom(offset);
  pageOffset = offset;
  cursor = pageBegin = page.begin();
  pageEnd = page.end();
}

Token Lexer::nextOrComment() {
  for (;; ++cursor) {
    if (cursor == pageEnd) {
      Offset next = pageOffset + (pageEnd - pageBegin);
      if (next >= limit)
        break;
      loadPage(next);
    }
    if (*cursor == ' ' || *cursor == '\t')
      indent += indent < Token::midLine - 1;
    else if (*cursor == '\n' || *cursor == '\r')
      indent = 0;
    else
      break;
  }

  Token token;
  token.begin = pageOffset + (cursor - pageBegin);
  if (token.begin >= limit) {
    token.begin = limit;
    return token;
  }
  const char *start = cursor;
  token.kind = scan();
  token.text = StringRef(start, std::min<size_t>(cursor - start, limit - token.begin));
  token.indent = std::exchange(indent, Token::midLine);
  return token;
}

TokenKind Lexer::scan() {
  using enum TokenKind;
  StringRef rest(cursor, pageEnd - cursor);
  auto take = [&](size_t length, TokenKind kind) {
    cursor += length;
    return kind;
  };
  auto name = [&](TokenKind kind) {
    cursor = llvm::isDigit(cursor[1]) ? skipDigits(cursor + 1) : skipClass(cursor + 1, InSuffix);
    return kind;
  };

  switch (*cursor) {
  case '%':
    return name(Value);
  case '^':
    return name(Block);
  case '!':
    return name(Bang);
  case '#':
    return rest.starts_with("#-}") ? take(3, MetadataEnd) : name(Hash);
  case '@':
    if (cursor[1] == '"')
      return take(1 + stringLength(rest.drop_front()), Symbol);
    cursor = skipClass(cursor + 1, InWord);
    return Symbol;
  case '"':
    if (size_t length = stringLength(rest))
      return take(length, String);
    return take(1, Other);
  case '(':
    return take(1, LParen);
  case ')':
    return take(1, RParen);
  case '[':
    return take(1, LSquare);
  case ']':
    return take(1, RSquare);
  case '{':
    return rest.starts_with("{-#") ? take(3, MetadataBegin) : take(1, LBrace);
  case '}':
    return take(1, RBrace);
  case '<':
    return cursor[1] == '=' ? take(2, Other) : take(1, Less);
  case '>':
    // `>= 0` is a comparison, but `tensor<i8>= dense<1>` closes a bracket.
    if (cursor[1] == '=' && cursor != pageBegin && cursor[-1] == ' ')
      return take(2, Other);
    return take(1, Greater);
  case '-':
    return cursor[1] == '>' ? take(2, Arrow) : take(1, Other);
  case ':':
    return take(1, Colon);
  case ',':
    return take(1, Comma);
  case '=':
    return take(1, Equal);
  case '*':
    return cursor[1] == '/' && cursor[2] != '/' ? take(2, BlockCommentEnd) : take(1, Other);
  case '/':
    if (cursor[1] == '/')
      return take(std::min(findLineBreak(rest), rest.size()), Comment);
    return cursor[1] == '*' ? take(2, BlockCommentBegin) : take(1, Other);
  default:
    break;
  }
  if (llvm::isDigit(*cursor)) {
    cursor = skipNumber(cursor);
    return Number;
  }
  if (llvm::isAlpha(*cursor) || *cursor == '_') {
    cursor = skipClass(cursor, InWord);
    return Word;
  }
  for (++cursor; (*cursor & 0xC0) == 0x80;)
    ++cursor;
  return Other;
}

std::string unescape(StringRef written) {
  std::string text;
  while (!written.empty()) {
    bool isEscape = written.size() > 1 && written.consume_front("\\");
    uint8_t byte = written.front();
    bool isCode =
        isEscape && written.size() > 1 && llvm::tryGetHexFromNibbles(written[0], written[1], byte);
    if (isEscape && !isCode)
      byte = byte == 'n' ? '\n' : byte == 't' ? '\t' : byte;
    text += static_cast<char>(byte);
    written = written.drop_front(isCode ? 2 : 1);
  }
  return text;
}

std::vector<Token> tokenize(const Text &text, Range range) {
  std::vector<Token> tokens;
  Lexer lexer(text, range);
  for (Token token = lexer.next(); !token.is(TokenKind::End); token = lexer.next())
    tokens.push_back(token);
  return tokens;
}

Token tokenAt(const Text &text, Offset offset) {
  auto isName = [](const Token &token) {
    return token.kind >= TokenKind::Word && token.kind <= TokenKind::Bang;
  };
  Lexer lexer(text, text.lineAround(offset));
  Token found;
  for (Token token = lexer.nextOrComment(); !token.is(TokenKind::End) && token.begin <= offset;
       token = lexer.nextOrComment())
    if (token.end() >= offset && (isName(token) || !isName(found)))
      found = token;
  return found;
}

} // namespace mlird::syntax
