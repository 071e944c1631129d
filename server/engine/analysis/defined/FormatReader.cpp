#include "engine/analysis/defined/FormatReader.h"

#include "dialect/docs/Format.h"
#include "engine/analysis/defined/Guesses.h"
#include "engine/analysis/defined/ParameterReader.h"

namespace mlird::engine {
namespace {

using docs::Element, docs::Field, docs::Spelling;
using enum syntax::TokenKind;

/// One attempt to read an op. Each of its functions does what the generated parser does for one
/// element, and is false if the text does not fit.
class FormatReader {
public:
  FormatReader(ArrayRef<Element> format, FormatCursor start, Guesses &guesses)
      : cursor(std::move(start)), format(format), guesses(guesses) {}

  bool read(std::optional<Offset> unsureFrom = std::nullopt) {
    if (!readAll(format))
      return false;
    if (cursor.peek().isWord("loc") && cursor.take(Word) && !cursor.takeTerm())
      return false;
    if (cursor.at(End) || cursor.end == unsureFrom)
      return true;
    // MLIR takes what follows for the next op.
    syntax::Token next = cursor.peek();
    if (next.is(Word) && !next.startsLine() && !next.text.contains('.'))
      return cursor.fail("custom op '" + next.text + "' is unknown");
    bool mayNameResults =
        cursor.peek(1).is(Equal, Comma) || (cursor.peek(1).is(Colon) && cursor.peek(2).is(Number));
    if (next.is(Value) && !mayNameResults)
      return cursor.fail("expected '=' after SSA name");
    return !next.is(Word, String, Value, Block) && cursor.fail("expected operation name in quotes");
  }

  FormatCursor cursor;
  Layout layout;
  /// What had been read before the first guess.
  std::optional<Layout> certain;

private:
  size_t guess() {
    if (!certain)
      certain = layout;
    return guesses.next();
  }

  /// Takes some tokens for an element that only C++ can read.
  bool skip(const Element &element) {
    size_t length = guess();
    bool takesValues = !llvm::all_of(
        element.kind == Element::Custom ? ArrayRef(element.children) : ArrayRef(element),
        [](const Element &each) { return each.kind == Element::Attribute; });
    bool isLast = &element == &format.back();
    if (isLast && length > 0)
      return guesses.endHere();
    for (; isLast ? !cursor.atEnd() : length > 0; --length)
      if (cursor.peek().closes() || (cursor.at(Value) && !takesValues) || !cursor.takeTerm())
        return guesses.endHere();
    return true;
  }

  bool readAll(ArrayRef<Element> elements) {
    return llvm::all_of(elements, [&](const Element &element) { return read(element); });
  }

  bool read(const Element &element) {
    if (element.field && element.field->isParsedInCpp)
      return skipAttributeOrType(element);
    switch (element.kind) {
    case Element::Literal:
      return cursor.takeLiteral(element.text);
    case Element::Operand:
      return readOperands(element);
    case Element::Attribute:
      return element.field ? readAttribute(element) : skip(element);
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
    case Element::Struct:
    case Element::Choice:
    case Element::Repeat:
      break;
    }
    return readCustom(element);
  }

  bool skipAttributeOrType(const Element &element) {
    if (element.kind == Element::Attribute)
      layout.attributes[element.field] = {};
    return skip(element);
  }

  /// A directive with one type for its argument mostly reads that type as it is.
  bool readCustom(const Element &custom) {
    FormatCursor asTypes = cursor;
    if (!skip(custom))
      return false;
    if (custom.children.size() != 1 || custom.children[0].kind != Element::Type)
      return true;
    const Element &subject = custom.children[0];
    if (auto types = asTypes.takeUsualTypes();
        types && asTypes.end == cursor.end && (subject.variadic || types->size() == 1))
      setTypes(subject, std::move(*types));
    return true;
  }

  /// With no field, it is the directive for all operands.
  bool readOperands(const Element &element) {
    std::vector<Offset> values;
    if (cursor.at(Value) || (!element.variadic && !element.field->optional)) {
      do {
        values.push_back(cursor.peek().begin);
        if (!cursor.takeValue())
          return cursor.fail("expected SSA operand");
      } while (element.variadic && cursor.take(Comma));
    }
    layout.operands[element.field] = std::move(values);
    return true;
  }

  bool readList(const Element &element, syntax::TokenKind opener, const char *complaint) {
    if (element.variadic && !cursor.at(opener))
      return true;
    do {
      if (!cursor.at(opener))
        return cursor.fail(complaint);
      if (!cursor.takeTerm())
        return false;
    } while (element.variadic && cursor.take(Comma));
    return true;
  }

  static std::vector<Part> partsOf(ArrayRef<Range> types) {
    std::vector<Part> parts;
    for (Range type : types)
      parts.push_back({type});
    return parts;
  }

  void setTypes(const Element &subject, std::vector<Part> parts) {
    if (!subject.field && subject.text == "results")
      layout.allResults = std::move(parts);
    else
      layout.types[subject.field] = std::move(parts);
  }

  /// A type or an attribute of one known class is written without its name, and read by the parser
  /// of that class.
  bool readWithoutName(const Element &element) {
    const docs::Entry *definition = cursor.docs->find(element.field->attribute);
    FormatCursor start = cursor;
    ParameterLayout unused;
    // With no format, the class may inherit a parser.
    if (definition && !definition->format.empty() && readParameters(*definition, cursor, unused))
      return true;
    if (cursor.error)
      return false;
    cursor = start;
    return skip(element);
  }

  bool readTypes(const Element &element) {
    const Field *field = element.field;
    if (field && field->optional && !cursor.atType()) {
      setTypes(element, {});
      return true;
    }
    if (field && field->hasOwnClass && !element.variadic && !field->optional &&
        !element.isQualified && !cursor.at(Bang)) {
      FormatCursor bracket = cursor;
      if (!readWithoutName(element))
        return false;
      Offset begin = bracket.peek().begin;
      if (!field->attribute.empty() && bracket.at(Less) && bracket.takeTerm() &&
          bracket.end == cursor.end)
        setTypes(element, {{{begin, cursor.end}, field->attribute}});
      return true;
    }
    std::vector<Range> types;
    do {
      std::optional<Range> type = cursor.takeType();
      if (!type)
        return cursor.fail("expected non-function type");
      types.push_back(*type);
    } while (element.variadic && cursor.take(Comma));
    setTypes(element, partsOf(types));
    return true;
  }

  bool readFunctionType(const Element &element) {
    if (cursor.at(Bang))
      return skip(element); // An alias.
    if (!cursor.at(LParen))
      return cursor.fail(cursor.atType() ? "invalid kind of type specified"
                                         : "expected non-function type");
    auto inputs = cursor.takeTypeGroup(/*mayBeBare=*/false);
    if (inputs && !cursor.take(Arrow))
      return cursor.fail("expected '->' in function type");
    auto results = inputs ? cursor.takeTypeGroup(/*mayBeBare=*/true) : std::nullopt;
    if (!results)
      return cursor.fail(cursor.atType() ? "expected ')'" : "expected non-function type");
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

  /// For an enum that is stored as a plain integer.
  bool readEnum(const Field &field) {
    if (!cursor.at(Word, String) || !field.findCase(cursor.peek().text.trim('"')))
      return cursor.fail("expected string or keyword containing one of the following enum values "
                         "for attribute '" +
                         field.name + "' [" + casesOf(field) + "]");
    cursor.advance();
    return true;
  }

  bool readIntegers() {
    if (!cursor.takeLiteral("["))
      return false;
    if (!cursor.at(RSquare))
      do {
        if (!cursor.takeInteger())
          return false;
      } while (cursor.take(Comma));
    return cursor.takeLiteral("]");
  }

  bool readAttribute(const Element &element) {
    const Field &field = *element.field;
    Part &part = layout.attributes[&field];
    if (field.spelling == Spelling::Unit)
      return isInGroup || skip(element);
    if (field.spelling == Spelling::Keyword && field.attribute.empty() && !cursor.at(Hash))
      return readEnum(field);
    if (field.spelling == Spelling::Symbol && cursor.at(Symbol))
      return cursor.takeAttribute(/*hasType=*/true);
    if (field.spelling == Spelling::List && StringRef(field.cppType).starts_with("DenseI") &&
        !element.isQualified && !cursor.at(Hash))
      return readIntegers();
    if (field.spelling == Spelling::List && field.hasOwnClass && cursor.at(LSquare))
      return cursor.takeTerm();
    if (field.hasOwnClass && field.spelling != Spelling::Symbol && !element.isQualified &&
        !cursor.at(Hash))
      return readWithoutName(element);

    Offset begin = cursor.peek().begin;
    bool isNumber = cursor.at(Number) || cursor.peek().text == "-";
    if (field.condition.empty() && field.spelling == Spelling::Number)
      return cursor.takeInteger(); // A property.
    if (!cursor.takeAttribute(/*hasType=*/!field.builder.empty()))
      return cursor.fail(cursor.peek().begin == begin ? "expected attribute value"
                                                      : "expected non-function type");
    part = {{begin, cursor.end}, "", isNumber ? field.builder : StringRef()};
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
      if (!first.field || first.field->isParsedInCpp)
        return std::nullopt;
      if (first.field->spelling == Spelling::Keyword && !cursor.at(Hash, String))
        return first.field->findCase(cursor.peek().text) != nullptr;
      if (cursor.at(End, Colon, Comma, Value, Arrow))
        return false;
      return first.field->spelling == Spelling::Symbol && cursor.at(Symbol) ? std::optional(true)
                                                                            : std::nullopt;
    default:
      return std::nullopt;
    }
  }

  bool readGroup(ArrayRef<Element> elements) {
    // A unit attribute in a group is not written: the group stands for it.
    bool wasInGroup = std::exchange(isInGroup, true), read = readAll(elements);
    isInGroup = wasInGroup;
    return read;
  }

  /// Notes that the operands of a group are not there, unless something else gives them.
  void leaveOut(ArrayRef<Element> group) {
    for (const Element &element : group)
      if (element.kind == Element::Operand && element.field)
        layout.operands.try_emplace(element.field);
  }

  bool readOptional(const Element &group) {
    std::optional<bool> isThere = group.children.empty() ? false : starts(group.children[0]);
    if (!isThere) {
      size_t choice = guess();
      if (choice > 1)
        return guesses.endHere();
      isThere = choice == 1;
    }
    leaveOut(*isThere ? group.otherwise : group.children);
    return readGroup(*isThere ? group.children : group.otherwise);
  }

  bool readClauses(const Element &list) {
    for (const Element &clause : list.children)
      leaveOut(clause.children);
    for (llvm::SmallVector<const Element *> seen;;) {
      const Element *clause = llvm::find_if(ArrayRef(list.children), [&](const Element &each) {
        return !each.children.empty() && starts(each.children[0]) == true;
      });
      if (clause == list.children.data() + list.children.size())
        return true;
      if (llvm::is_contained(seen, clause))
        return cursor.fail(
            "`" + clause->children[0].text +
            "` clause can appear at most once in the expansion of the oilist directive");
      seen.push_back(clause);
      if (!readGroup(clause->children))
        return false;
    }
  }

  ArrayRef<Element> format;
  Guesses &guesses;
  bool isInGroup = false;
};

} // namespace

Layout readByFormat(const docs::Entry &definition, const FormatCursor &start,
                    std::optional<Offset> unsureFrom) {
  if (definition.format.empty() || definition.hasCustomSyntax)
    return {};
  std::vector<Element> format = docs::parseFormat(definition);
  Guesses guesses;
  FormatReader first(format, start, guesses);
  bool fits = first.read(unsureFrom);
  if (unsureFrom && first.cursor.end > *unsureFrom)
    return {};
  if (!first.certain) {
    if (!unsureFrom || !first.cursor.at(End)) {
      first.layout.isComplete = fits;
      first.layout.error = first.cursor.error;
    }
    return std::move(first.layout);
  }

  std::optional<Layout> common = fits ? std::optional(std::move(first.layout)) : std::nullopt;
  while (!unsureFrom && guesses.advance())
    if (FormatReader next(format, start, guesses); next.read())
      common = common ? intersect(std::move(*common), next.layout) : std::move(next.layout);
  return std::move(common && guesses.hasTriedAll() ? *common : *first.certain);
}

} // namespace mlird::engine
