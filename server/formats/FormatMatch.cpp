#include "formats/FormatMatch.h"

#include "formats/FormatReader.h"
#include "formats/Likely.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::formats {
namespace {

using schema::Element, schema::Spelling;
using enum syntax::TokenKind;

/// Takes the likeliest way wherever the format does not tell, and notes what each token is.
class Matcher : public FormatReader {
public:
  Matcher(FormatMatch &match, const syntax::Item &op, const schema::Definition &entry,
          FormatCursor start)
      : FormatReader(std::move(start)), match(match), op(op),
        isFromNotes(!entry.documentation.notedFormat.empty()) {}

private:
  bool read(const Element &element, ArrayRef<Element> following) override {
    bool isIntroduced =
        std::exchange(followsKeyword, element.kind == Element::Literal &&
                                          (llvm::isAlpha(element.text.front()) ||
                                           StringRef("=([<").contains(element.text)));
    if (cursor.at(End))
      return expect(element);
    switch (element.kind) {
    case Element::Attribute:
      return matchAttribute(element, following, !isIntroduced);
    case Element::FunctionType:
    case Element::Type:
      return matchTypes(element);
    case Element::AttributeDictionary:
      return isAtRegion() || FormatReader::read(element, following);
    default:
      break;
    }
    bool fits = FormatReader::read(element, following);
    if (cursor.at(End) && (element.kind == Element::Clauses ? fits : !fits && isList(element)))
      expect(element);
    return fits;
  }

  static bool isList(const Element &element) {
    return element.variadic && element.kind != Element::Custom;
  }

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
           (element.field && (element.kind == Element::Operand ? element.field->optional
                                                               : element.field->mayBeUnwritten));
  }

  bool isAtRegion() const {
    return llvm::any_of(op.regions,
                        [&](auto &region) { return region->begin() == cursor.peek().begin; });
  }

  bool matchAttribute(const Element &element, ArrayRef<Element> following, bool isBare) {
    if (element.spelling() == Spelling::Unit)
      return true;
    FormatCursor start = cursor;
    // Where C++ reads the op, it need not read an attribute as the generated parser would.
    bool fits = !isFromNotes && FormatReader::read(element, following);
    if (!fits) {
      cursor = start;
      if (!mayStart(element, cursor) &&
          !(element.spelling() == Spelling::Keyword && cursor.at(Word)))
        return false;
      fits = skipAttribute(element, following, cursor);
    }
    if (cursor.end > start.peek().begin)
      match.spans.push_back(
          {{start.peek().begin, cursor.end}, element.kind, element.field, isBare});
    return fits;
  }

  bool matchTypes(const Element &element) {
    FormatCursor start = cursor;
    size_t spans = match.spans.size();
    if (FormatReader::read(element, {}))
      return true;
    cursor = start;
    match.spans.resize(spans);
    if (element.kind == Element::Type && !mayStart(element, cursor))
      return element.variadic;
    while (true) {
      Offset begin = cursor.peek().begin;
      bool isClosed = skipType(cursor);
      note(element, {begin, cursor.end});
      if (!isClosed || !element.variadic || !cursor.at(Comma))
        return isClosed;
      FormatCursor atComma = cursor;
      cursor.advance();
      if (cursor.at(End)) {
        expect(element);
        return false;
      }
      if (!mayStart(element, cursor)) {
        cursor = atComma;
        return true;
      }
    }
  }

  void note(const Element &element, Range range) override {
    match.spans.push_back({range, element.kind, element.field});
  }

  bool mayEndListAtComma() const override { return !cursor.peek(1).is(End); }

  std::optional<bool> decide(const Element &first) override { return mayStart(first, cursor); }

  bool skip(const Element &element, ArrayRef<Element> following) override {
    // The callers of the others have a better guess. The notes' `text` may be empty, as in `%a[]`.
    if (element.kind == Element::Attribute || element.kind == Element::Type ||
        element.kind == Element::FunctionType)
      return false;
    if (!following.empty() && (!mayStart(element, cursor) || cursor.peek().closes()))
      return true;
    FormatCursor start = cursor;
    bool isClosed = skipUpTo(following, cursor);
    for (; !start.at(End) && start.peek().begin < cursor.end; start.advance())
      if (const Element *child =
              onlyChild(element, start.at(Value) ? Element::Operand : Element::Attribute);
          child && start.at(Value, Number, Word))
        note(*child, start.peek().range());
    return isClosed;
  }

  static const Element *onlyChild(const Element &custom, Element::Kind kind) {
    auto isKind = [&](const Element &child) { return child.kind == kind; };
    return llvm::count_if(custom.children, isKind) == 1 ? &*llvm::find_if(custom.children, isKind)
                                                        : nullptr;
  }

  FormatMatch &match;
  const syntax::Item &op;
  bool isFromNotes, followsKeyword = false;
};

} // namespace

FormatMatch::FormatMatch(const schema::Index &schema, const schema::Definition &entry,
                         const syntax::Item &op, ArrayRef<syntax::Token> tokens) {
  if (op.generic)
    return;
  format = schema::parseUsage(entry);
  Offset start = op.nameRange().end;
  tokens = tokens.drop_while([&](const syntax::Token &token) { return token.begin < start; });
  Matcher matcher(*this, op, entry, {tokens, schema, entry});
  isWhole = matcher.readAll(format) && matcher.cursor.at(End);
}

const FormatMatch::Span *FormatMatch::spanAt(Offset offset) const {
  auto found = llvm::find_if(spans, [&](const Span &span) { return span.range.touches(offset); });
  return found == spans.end() ? nullptr : &*found;
}

} // namespace mlird::formats
