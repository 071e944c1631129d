#include "engine/analysis/defined/FormatReader.h"

#include "dialect/docs/Format.h"
#include "engine/analysis/defined/Cursor.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine {
namespace {

using docs::Element, docs::Field, docs::Spelling;
using enum syntax::TokenKind;

/// Each of its functions does what the generated parser does for one element, and is false where
/// reading ends: with an error in the layout, or else at something that only C++ can read.
class FormatReader {
public:
  FormatReader(const docs::Entry &definition, ArrayRef<syntax::Token> tokens, bool mayGoOn)
      : definition(definition), cursor(tokens), mayGoOn(mayGoOn) {}

  Layout read() && {
    if (!readAll(docs::parseFormat(definition)))
      return std::move(layout);
    // MLIR takes what follows for the next op, which it may be if it starts with a name.
    if (cursor.atEnd())
      layout.isComplete = !mayGoOn;
    else if (!cursor.at(Word, String, Value, Block))
      fail("expected operation name in quotes");
    return std::move(layout);
  }

private:
  bool fail(const llvm::Twine &message) {
    if (!(cursor.at(End) && mayGoOn))
      layout.error = {cursor.peek().begin, message.str()};
    return false;
  }

  bool readAll(ArrayRef<Element> elements) {
    return llvm::all_of(elements, [&](const Element &element) { return read(element); });
  }

  bool read(const Element &element) {
    if (element.field && element.field->isParsedInCpp)
      return false;
    switch (element.kind) {
    case Element::Literal:
      return readLiteral(element.text);
    case Element::Operand:
      return element.field && readOperands(*element.field);
    case Element::Attribute:
      return element.field && readAttribute(*element.field);
    case Element::Region:
      return readList(element, LBrace, "expected '{' to begin a region");
    case Element::Successor:
      return readList(element, Block, "expected block name");
    case Element::Type:
      return readTypes(element);
    case Element::FunctionType:
      return element.children.size() == 2 && readFunctionType(element);
    case Element::AttributeDictionary:
      return readDictionary(element.text);
    case Element::Optional:
      return readOptional(element);
    case Element::Clauses:
      return readClauses(element);
    case Element::Custom:
      break;
    }
    return false;
  }

  bool readLiteral(StringRef literal) {
    syntax::Token token = cursor.peek();
    if (token.text == literal)
      return cursor.take(token.kind);
    // Our lexer and MLIR's cut `>=` and `...` differently.
    bool isCutDifferently =
        token.is(Other) && (token.text.starts_with(literal) || literal.starts_with(token.text));
    return !isCutDifferently && fail("expected '" + literal + "'");
  }

  bool readOperands(const Field &field) {
    std::vector<Offset> values;
    if (cursor.at(Value) || (!field.variadic && !field.optional)) {
      do {
        if (!cursor.at(Value))
          return fail("expected SSA operand");
        values.push_back(cursor.peek().begin);
        cursor.advance();
        if (cursor.at(Hash) && cursor.peek().begin == cursor.end)
          cursor.advance();
      } while (field.variadic && cursor.take(Comma));
    }
    layout.operands[&field] = std::move(values);
    return true;
  }

  bool readList(const Element &element, syntax::TokenKind opener, const char *complaint) {
    if (element.variadic && !cursor.at(opener))
      return true;
    do {
      if (!cursor.at(opener))
        return fail(complaint);
      if (!cursor.takeTerm())
        return false;
    } while (element.variadic && cursor.take(Comma));
    return true;
  }

  static std::vector<Layout::Part> partsOf(ArrayRef<Range> types) {
    std::vector<Layout::Part> parts;
    for (Range type : types)
      parts.push_back({type});
    return parts;
  }

  void setTypes(const Element &subject, std::vector<Layout::Part> parts) {
    if (!subject.field && subject.text == "results")
      layout.allResults = std::move(parts);
    else
      layout.types[subject.field] = std::move(parts);
  }

  bool readTypes(const Element &element) {
    const Field *field = element.field;
    if (field && field->optional && !cursor.atType()) {
      setTypes(element, {});
      return true;
    }
    // A type of one known class is written without its name, if that class has a parser.
    if (field && !element.variadic && !cursor.at(Bang) && field->hasOwnClass) {
      Offset begin = cursor.peek().begin;
      if (field->attribute.empty() || !cursor.at(Less) || !cursor.takeTerm())
        return false;
      setTypes(element, {{{begin, cursor.end}, field->attribute}});
      return true;
    }
    std::vector<Range> types;
    do {
      // A misspelled type is MLIR's to name.
      if (!cursor.atType())
        return fail("expected non-function type");
      std::optional<Range> type = cursor.takeType();
      if (!type)
        return false;
      types.push_back(*type);
    } while (element.variadic && cursor.take(Comma));
    setTypes(element, partsOf(types));
    return true;
  }

  bool readFunctionType(const Element &element) {
    if (cursor.at(Bang))
      return false; // An alias.
    if (!cursor.at(LParen))
      return fail(cursor.atType() ? "invalid kind of type specified"
                                  : "expected non-function type");
    auto inputs = cursor.takeTypeGroup(/*mayBeBare=*/false);
    if (inputs && !cursor.take(Arrow))
      return fail("expected '->' in function type");
    auto results = inputs ? cursor.takeTypeGroup(/*mayBeBare=*/true) : std::nullopt;
    if (!results)
      return false;
    setTypes(element.children[0], partsOf(*inputs));
    setTypes(element.children[1], partsOf(*results));
    return true;
  }

  bool readDictionary(StringRef directive) {
    if (directive == "attr-dict-with-keyword") {
      if (!cursor.peek().isWord("attributes"))
        return true;
      cursor.advance();
    } else if (directive == "prop-dict" ? !cursor.at(Less) : !cursor.at(LBrace)) {
      return true;
    }
    Offset begin = cursor.peek().begin, brackets = cursor.at(Less);
    if (!cursor.takeTerm())
      return false;
    layout.dictionaries.push_back({{begin + brackets, cursor.end - brackets}});
    return true;
  }

  bool readEnum(const Field &field) {
    if (cursor.at(Word, String) && field.findCase(cursor.peek().text.trim('"'))) {
      cursor.advance();
      return true;
    }
    std::vector<StringRef> cases;
    for (const docs::EnumCase &each : field.cases)
      cases.emplace_back(each.name);
    return !cursor.at(Hash) &&
           fail("expected string or keyword containing one of the following enum values for "
                "attribute '" +
                field.name + "' [" + llvm::join(cases, ", ") + "]");
  }

  bool readAttribute(const Field &field) {
    Layout::Part &part = layout.attributes[&field];
    if (field.spelling == Spelling::Unit)
      return isAnchor;
    if (field.spelling == Spelling::Keyword)
      return readEnum(field);
    if (field.spelling == Spelling::Symbol)
      return readSymbol();
    // An attribute of one known class is written without its name.
    if (field.hasOwnClass)
      return field.spelling == Spelling::Bracketed
                 ? cursor.at(Less) && cursor.takeTerm()
                 : field.spelling == Spelling::List && cursor.at(LSquare) && cursor.takeTerm();

    Offset begin = cursor.peek().begin;
    if (cursor.at(End, Colon, Comma, Value) || cursor.peek().closes())
      return fail("expected attribute value");
    if (cursor.peek().text == "-")
      cursor.advance();
    bool isLiteral = cursor.at(Number, String);
    if (!isLiteral && !cursor.at(LSquare, LBrace) && !cursor.peek().isWord("true") &&
        !cursor.peek().isWord("false"))
      return false;
    bool isNumber = cursor.at(Number);
    if (!cursor.takeTerm())
      return false;
    if (isLiteral && field.builder.empty() && cursor.take(Colon) && !cursor.takeType())
      return false;
    part = {{begin, cursor.end}, "", isNumber ? field.builder : StringRef()};
    return true;
  }

  bool readSymbol() {
    if (!cursor.take(Symbol))
      return false;
    while (cursor.at(Colon) && cursor.peek(1).is(Colon) && cursor.peek(2).is(Symbol))
      for (int token = 0; token < 3; ++token)
        cursor.advance();
    return true;
  }

  /// Whether the first element of an optional group is there; nothing if only C++ can tell.
  std::optional<bool> starts(const Element &first) const {
    switch (first.kind) {
    case Element::Literal:
      return cursor.peek().text == first.text;
    case Element::Operand:
      return cursor.at(Value);
    case Element::Region:
      return cursor.at(LBrace);
    case Element::Type:
      return cursor.atType();
    case Element::Attribute:
      if (first.field && first.field->spelling == Spelling::Keyword &&
          !first.field->isParsedInCpp && !cursor.at(Hash, String))
        return first.field->findCase(cursor.peek().text) != nullptr;
      if (cursor.at(End, Colon, Comma, Value, Arrow))
        return false;
      return first.field && first.field->spelling == Spelling::Symbol && cursor.at(Symbol)
                 ? std::optional(true)
                 : std::nullopt;
    default:
      return std::nullopt;
    }
  }

  bool readGroup(ArrayRef<Element> elements) {
    // A unit attribute in a group is not written: the group stands for it.
    bool wasAnchor = std::exchange(isAnchor, true), read = readAll(elements);
    isAnchor = wasAnchor;
    return read;
  }

  bool readOptional(const Element &group) {
    std::optional<bool> isThere = group.children.empty() ? std::nullopt : starts(group.children[0]);
    return isThere && readGroup(*isThere ? group.children : group.otherwise);
  }

  bool readClauses(const Element &list) {
    while (true) {
      auto clause = llvm::find_if(list.children, [&](const Element &each) {
        return !each.children.empty() && starts(each.children[0]) == true;
      });
      if (clause == list.children.end())
        return true;
      if (!readGroup(clause->children))
        return false;
    }
  }

  const docs::Entry &definition;
  Cursor cursor;
  bool mayGoOn, isAnchor = false;
  Layout layout;
};

} // namespace

Layout readByFormat(const docs::Entry &definition, ArrayRef<syntax::Token> tokensAfterName,
                    bool mayGoOn) {
  return definition.format.empty() || definition.hasCustomSyntax
             ? Layout()
             : FormatReader(definition, tokensAfterName, mayGoOn).read();
}

} // namespace mlird::engine
