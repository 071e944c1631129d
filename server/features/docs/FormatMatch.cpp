#include "features/docs/FormatMatch.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

using docs::Element;
using docs::Spelling;
using syntax::Token;
using enum syntax::TokenKind;

class Matcher {
public:
  Matcher(FormatMatch &match, const syntax::Item &op, ArrayRef<Token> tokens)
      : match(match), op(op), rest(tokens) {}

  /// False once nothing more can be said. `after` is what follows these elements.
  bool matchAll(ArrayRef<Element> elements, ArrayRef<Element> after = {}) {
    for (auto [index, element] : llvm::enumerate(elements)) {
      ArrayRef<Element> following =
          index + 1 < elements.size() ? elements.drop_front(index + 1) : after;
      if (rest.empty() ? !expect(element) : !matchOne(element, following))
        return false;
    }
    return true;
  }

  bool atEnd() const { return rest.empty(); }

private:
  /// Notes an element as one that could come next. True if it can also be left out.
  bool expect(const Element &element) {
    if (llvm::is_contained({Element::Optional, Element::Clauses, Element::Choice, Element::Repeat},
                           element.kind)) {
      for (ArrayRef<Element> branch : {ArrayRef(element.children), ArrayRef(element.otherwise)})
        for (const Element &child : branch)
          if (!expect(child))
            break;
      return element.otherwise.empty() && element.kind != Element::Choice;
    }
    if (element.spelling() == Spelling::Unit)
      return true;
    match.expected.push_back(&element);
    return element.kind == Element::AttributeDictionary || element.variadic ||
           (element.kind == Element::Operand && element.field && element.field->optional);
  }

  bool at(syntax::TokenKind kind) const { return !rest.empty() && rest.front().is(kind); }
  void advance() {
    end = rest.front().end();
    rest = rest.drop_front();
  }
  bool take(syntax::TokenKind kind) { return at(kind) && (advance(), true); }

  bool atRegion() const {
    return at(LBrace) && llvm::any_of(op.regions, [&](auto &region) {
             return region->begin() == rest.front().begin;
           });
  }

  /// Skips a token or a bracket with all that is in it.
  void skipTerm() {
    int depth = 0;
    do {
      depth += rest.front().opens() - rest.front().closes();
      advance();
    } while (depth > 0 && !rest.empty());
    unclosed |= depth > 0;
  }

  void skipType() {
    if (rest.empty())
      return;
    bool isFunction = at(LParen);
    skipTerm();
    if (at(Less))
      skipTerm();
    if (isFunction && take(Arrow))
      skipType();
  }

  void skipAttribute(const Element &element, ArrayRef<Element> following) {
    if (rest.front().text == "-" && rest.size() > 1)
      advance();
    bool isName = at(Word) || at(Hash) || at(Bang);
    skipTerm();
    if (isName && at(Less) && element.spelling() != Spelling::Keyword)
      skipTerm();
    while (rest.size() > 2 && rest[0].is(Colon) && rest[1].is(Colon) && rest[2].is(Symbol))
      for (int part = 0; part < 3; ++part)
        advance();
    while (rest.size() > 1 && rest[0].text == "|" && element.spelling() == Spelling::Keyword)
      for (int part = 0; part < 2; ++part)
        advance();
    bool formatHasColon =
        !following.empty() &&
        (following.front().text == ":" || following.front().kind == Element::AttributeDictionary);
    if (element.spelling() == Spelling::Other && !formatHasColon && take(Colon))
      skipType();
  }

  bool canStart(const Element &element) const {
    switch (element.kind) {
    case Element::Literal:
      return rest.front().text == element.text;
    case Element::Operand:
      return at(Value);
    case Element::Successor:
      return at(Block);
    case Element::Region:
      return at(LBrace);
    case Element::Type:
      return at(Word) || at(Bang) || at(LParen) || at(Less);
    case Element::Attribute:
      return canStartAttribute(element);
    case Element::Optional:
    case Element::Repeat:
      return !element.children.empty() && canStart(element.children.front());
    case Element::Choice:
      return llvm::any_of(element.children, [&](const Element &each) { return canStart(each); });
    default:
      return !at(Colon) && !at(LBrace);
    }
  }

  bool canStartAttribute(const Element &element) const {
    switch (element.spelling()) {
    case Spelling::Keyword:
      return element.field->findCase(rest.front().text.trim('"'));
    case Spelling::Number:
      return at(Number) || rest.front().text == "-";
    case Spelling::Symbol:
      return at(Symbol);
    case Spelling::String:
      return at(String);
    case Spelling::List:
      return at(LSquare);
    case Spelling::Bracketed:
      return at(Less) || at(Hash);
    default:
      return !at(Colon) && !at(Value) && !at(LBrace) && !rest.front().closes();
    }
  }

  void record(const Element &element, llvm::function_ref<void()> skip, bool bare = false) {
    Offset begin = rest.front().begin;
    skip();
    match.spans.push_back({{begin, end}, element.kind, element.field, bare});
  }

  /// Matches one or, if variadic, any number with commas between them.
  bool matchList(const Element &element, llvm::function_ref<void()> skip) {
    if (!canStart(element))
      return element.variadic || (element.field && element.field->optional);
    record(element, skip);
    while (element.variadic && at(Comma)) {
      ArrayRef<Token> atComma = rest;
      advance();
      if (rest.empty())
        match.expected.push_back(&element);
      if (rest.empty() || !canStart(element)) {
        rest = atComma;
        break;
      }
      record(element, skip);
    }
    return true;
  }

  /// Takes tokens up to whatever the format has next, and guesses which argument each is.
  void matchCustom(const Element &custom, ArrayRef<Element> following) {
    auto only = [&](Element::Kind kind) -> const Element * {
      auto isKind = [&](const Element &child) { return child.kind == kind; };
      return llvm::count_if(custom.children, isKind) == 1 ? &*llvm::find_if(custom.children, isKind)
                                                          : nullptr;
    };
    auto isNext = [&] {
      for (const Element &next : following) {
        if (next.kind == Element::AttributeDictionary
                ? at(LBrace)
                : next.kind == Element::Custom || canStart(next))
          return true;
        if (next.kind != Element::AttributeDictionary && next.kind != Element::Optional)
          break;
      }
      return false;
    };
    ArrayRef<Token> start = rest;
    do
      skipTerm();
    while (!rest.empty() && !isNext());
    for (const Token &token : start.drop_back(rest.size()))
      if (const Element *child = only(token.is(Value) ? Element::Operand : Element::Attribute);
          child && token.is(Value, Number, Word))
        match.spans.push_back({token.range(), child->kind, child->field});
  }

  bool matchOne(const Element &element, ArrayRef<Element> following) {
    bool introduced = std::exchange(afterKeyword, false);
    switch (element.kind) {
    case Element::Literal:
      afterKeyword =
          llvm::isAlpha(element.text.front()) || StringRef("=([<").contains(element.text);
      return canStart(element) && (advance(), true);
    case Element::Operand:
    case Element::Successor:
      return matchList(element, [&] {
        advance();
        if (at(Hash) && rest.front().begin == end)
          advance();
      });
    case Element::Region:
      return matchList(element, [&] { skipTerm(); });
    case Element::Type:
      return matchList(element, [&] { skipType(); }) && !unclosed;
    case Element::FunctionType:
      record(element, [&] { skipType(); });
      return !unclosed;
    case Element::Attribute:
      if (element.spelling() == Spelling::Unit)
        return true;
      if (!canStart(element) && !(element.spelling() == Spelling::Keyword && at(Word)))
        return false;
      record(element, [&] { skipAttribute(element, following); }, !introduced);
      return !unclosed;
    case Element::AttributeDictionary:
      if (rest.front().isWord("attributes") && rest.size() > 1)
        advance();
      if (element.text == "prop-dict" ? at(Less) : at(LBrace) && !atRegion())
        skipTerm();
      return !unclosed;
    case Element::Custom:
    case Element::Struct:
      // The notes' `text` may be empty, as in `%scalar[]`.
      if ((canStart(element) && !rest.front().closes()) || following.empty())
        matchCustom(element, following);
      return !unclosed;
    case Element::Optional:
      return matchAll(canStart(element) ? element.children : element.otherwise, following);
    case Element::Choice:
      for (const Element &branch : element.children)
        if (canStart(branch))
          return matchAll(branch.children, following);
      return false;
    case Element::Repeat:
      for (bool goesOn = canStart(element); goesOn; goesOn = take(Comma))
        if (!matchAll(element.children, following))
          return false;
      return true;
    case Element::Clauses:
      while (!rest.empty()) {
        auto clause =
            llvm::find_if(element.children, [&](const Element &each) { return canStart(each); });
        size_t left = rest.size();
        if (clause != element.children.end() && !matchAll(clause->children, following))
          return false;
        if (left == rest.size())
          return true;
      }
      return expect(element);
    }
    return false;
  }

  FormatMatch &match;
  const syntax::Item &op;
  ArrayRef<Token> rest;
  /// The end of the last token that was taken.
  Offset end = 0;
  bool afterKeyword = false, unclosed = false;
};

} // namespace

FormatMatch::FormatMatch(const docs::Entry &entry, const syntax::Item &op, ArrayRef<Token> tokens) {
  if (op.generic)
    return;
  format = docs::parseUsage(entry);
  Offset start = op.nameRange().end;
  Matcher matcher(*this, op,
                  tokens.drop_while([&](const Token &token) { return token.begin < start; }));
  isWhole = matcher.matchAll(format) && matcher.atEnd();
}

const FormatMatch::Span *FormatMatch::spanAt(Offset offset) const {
  auto found = llvm::find_if(spans, [&](const Span &span) { return span.range.touches(offset); });
  return found == spans.end() ? nullptr : &*found;
}

} // namespace mlird::features
