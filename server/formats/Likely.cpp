#include "formats/Likely.h"

namespace mlird::formats {
namespace {

using schema::Element, schema::Spelling;
using enum syntax::TokenKind;

bool mayStartAttribute(const Element &element, const Cursor &cursor) {
  switch (element.spelling()) {
  case Spelling::Keyword:
    return element.field->findCase(cursor.peek().text.trim('"'));
  case Spelling::Number:
    return cursor.at(Number) || cursor.peek().text == "-";
  case Spelling::Symbol:
    return cursor.at(Symbol);
  case Spelling::String:
    return cursor.at(String);
  case Spelling::List:
    return cursor.at(LSquare);
  case Spelling::Bracketed:
    return cursor.at(Less, Hash);
  default:
    return !cursor.at(Colon, Value, LBrace) && !cursor.peek().closes();
  }
}

bool isAtStartOf(ArrayRef<Element> elements, const Cursor &cursor) {
  for (const Element &next : elements) {
    if (next.kind == Element::AttributeDictionary
            ? cursor.at(LBrace)
            : next.kind == Element::Custom || mayStart(next, cursor))
      return true;
    if (next.kind != Element::AttributeDictionary && next.kind != Element::Optional)
      break;
  }
  return false;
}

} // namespace

bool mayStart(const Element &element, const Cursor &cursor) {
  switch (element.kind) {
  case Element::Literal:
    return cursor.peek().text == element.text;
  case Element::Operand:
    return cursor.at(Value);
  case Element::Successor:
    return cursor.at(Block);
  case Element::Region:
    return cursor.at(LBrace);
  case Element::Type:
    return cursor.at(Word, Bang, LParen, Less);
  case Element::Attribute:
    return mayStartAttribute(element, cursor);
  case Element::Optional:
  case Element::Repeat:
    return !element.children.empty() && mayStart(element.children.front(), cursor);
  case Element::Choice:
    return llvm::any_of(element.children,
                        [&](const Element &each) { return mayStart(each, cursor); });
  default:
    return !cursor.at(Colon, LBrace);
  }
}

bool skipType(Cursor &cursor) {
  bool isFunction = cursor.at(LParen);
  if (!cursor.takeTerm() || (cursor.at(Less) && !cursor.takeTerm()))
    return false;
  return !isFunction || !cursor.take(Arrow) || cursor.at(End) || skipType(cursor);
}

bool skipAttribute(const Element &element, ArrayRef<Element> following, Cursor &cursor) {
  bool isKeyword = element.spelling() == Spelling::Keyword;
  if (cursor.peek().text == "-" && !cursor.peek(1).is(End))
    cursor.advance();
  bool isName = cursor.at(Word, Hash, Bang);
  if (!cursor.takeTerm() || (isName && !isKeyword && cursor.at(Less) && !cursor.takeTerm()))
    return false;
  cursor.takeNestedSymbols();
  while (isKeyword && cursor.peek().text == "|" && !cursor.peek(1).is(End)) {
    cursor.advance();
    cursor.advance();
  }
  bool formatHasColon = !following.empty() && (following[0].text == ":" ||
                                               following[0].kind == Element::AttributeDictionary);
  bool hasType = element.spelling() == Spelling::Other && !formatHasColon && cursor.take(Colon);
  return !hasType || cursor.at(End) || skipType(cursor);
}

bool skipUpTo(ArrayRef<Element> following, Cursor &cursor) {
  do {
    if (!cursor.takeTerm())
      return false;
  } while (!cursor.at(End) && !isAtStartOf(following, cursor));
  return true;
}

} // namespace mlird::formats
