#include "formats/FormatReader.h"

#include "formats/ParameterReader.h"

namespace mlird::formats {
namespace {

using schema::Field, schema::Spelling;
using enum syntax::TokenKind;

std::vector<Part> partsOf(ArrayRef<Range> types) {
  std::vector<Part> parts;
  for (Range type : types)
    parts.push_back({type});
  return parts;
}

bool hasGroups(const schema::Element &element) {
  return element.field && !element.field->groupSizes.empty() && element.variadic;
}

} // namespace

bool FormatReader::readAll(ArrayRef<Element> elements, ArrayRef<Element> after) {
  for (auto [index, element] : llvm::enumerate(elements))
    if (!read(element, index + 1 < elements.size() ? elements.drop_front(index + 1) : after))
      return false;
  return true;
}

bool FormatReader::read(const Element &element, ArrayRef<Element> following) {
  switch (element.kind) {
  case Element::Literal:
    return cursor.takeLiteral(element.text);
  case Element::Operand:
    return readOperands(element);
  case Element::Attribute:
    return element.field ? readAttribute(element, following) : skip(element, following);
  case Element::Region:
    return readBracedOrBlocks(element, LBrace, "expected '{' to begin a region");
  case Element::Successor:
    return readBracedOrBlocks(element, Block, "expected block name");
  case Element::Type:
    return readTypes(element, following);
  case Element::FunctionType:
    return element.children.size() == 2 && readFunctionType(element, following);
  case Element::AttributeDictionary:
    return readDictionary(element.text);
  case Element::Optional:
    return readOptional(element, following);
  case Element::Clauses:
    return readClauses(element, following);
  case Element::Choice:
    return readChoice(element, following);
  case Element::Repeat:
    return readRepeated(element, following);
  case Element::Custom:
  case Element::Struct:
    break;
  }
  return readCustom(element, following);
}

/// A directive with one type for its argument mostly reads that type as it is.
bool FormatReader::readCustom(const Element &custom, ArrayRef<Element> following) {
  FormatCursor asTypes = cursor;
  if (!skip(custom, following))
    return false;
  if (custom.children.size() != 1 || custom.children[0].kind != Element::Type)
    return true;
  const Element &subject = custom.children[0];
  std::optional<std::vector<Part>> types;
  if (subject.variadic)
    types = asTypes.takeUsualTypes();
  else if (std::optional<Part> type = asTypes.takeUsualType())
    types = {*type};
  if (types && asTypes.end == cursor.end)
    setTypes(subject, std::move(*types));
  return true;
}

/// One or, for a variadic element, several with commas between.
bool FormatReader::readList(const Element &element, llvm::function_ref<bool()> isAtOne,
                            llvm::function_ref<bool()> readOne) {
  while (true) {
    Offset begin = cursor.peek().begin;
    if (!readOne())
      return false;
    note(element, {begin, cursor.end});
    if (!element.variadic || !cursor.at(Comma))
      return true;
    FormatCursor atComma = cursor;
    bool mayEnd = mayEndListAtComma();
    cursor.advance();
    if (mayEnd && !isAtOne()) {
      cursor = atComma;
      return true;
    }
  }
}

/// A list of lists is written `(a, b), (), (c)`.
bool FormatReader::readGroupsOrList(const Element &element, llvm::function_ref<bool()> isAtOne,
                                    llvm::function_ref<bool()> readOne) {
  if (!hasGroups(element))
    return readList(element, isAtOne, readOne);
  while (cursor.take(LParen)) {
    bool isEmpty = element.kind == Element::Operand ? !isAtOne() : cursor.at(RParen);
    if ((!isEmpty && !readList(element, isAtOne, readOne)) || !cursor.takeLiteral(")"))
      return false;
    if (!cursor.take(Comma))
      break;
  }
  return true;
}

/// With no field, it is the directive for all operands.
bool FormatReader::readOperands(const Element &element) {
  std::vector<Offset> values;
  auto isAtOne = [&] { return cursor.at(Value); };
  auto readOne = [&] {
    values.push_back(cursor.peek().begin);
    return cursor.takeValue() || cursor.fail("expected SSA operand");
  };
  bool mayBeAbsent = element.variadic || (element.field && element.field->optional);
  if ((isAtOne() || !mayBeAbsent || hasGroups(element)) &&
      !readGroupsOrList(element, isAtOne, readOne))
    return false;
  layout.operands[element.field] = std::move(values);
  return true;
}

bool FormatReader::readBracedOrBlocks(const Element &element, syntax::TokenKind opener,
                                      const char *complaint) {
  auto isAtOne = [&] { return cursor.at(opener); };
  auto readOne = [&] { return isAtOne() ? cursor.takeTerm() : cursor.fail(complaint); };
  return (element.variadic && !isAtOne()) || readList(element, isAtOne, readOne);
}

void FormatReader::setTypes(const Element &subject, std::vector<Part> parts) {
  if (!subject.field && subject.text == "results")
    layout.allResults = std::move(parts);
  else
    layout.types[subject.field] = std::move(parts);
}

/// A type or an attribute of one known class is written without its name, and read by the parser of
/// that class.
bool FormatReader::readWithoutName(const Element &element, ArrayRef<Element> following) {
  const schema::Definition *definition = cursor.schema->find(element.field->attribute);
  FormatCursor start = cursor;
  ParameterLayout unused;
  // With no format, the class may inherit a parser.
  if (definition && !definition->format.empty() && readParameters(*definition, cursor, unused))
    return true;
  if (cursor.error)
    return false;
  cursor = start;
  return skip(element, following);
}

bool FormatReader::readTypes(const Element &element, ArrayRef<Element> following) {
  const Field *field = element.field;
  if (field && field->optional && !cursor.atType()) {
    setTypes(element, {});
    return true;
  }
  if (field && field->hasOwnClass && !element.variadic && !field->optional &&
      !element.isQualified && !cursor.at(Bang)) {
    FormatCursor bracket = cursor;
    Offset begin = cursor.peek().begin;
    // A class with no parameters has no parser of its own, so MLIR's reads the type.
    const schema::Definition *definition = cursor.schema->find(field->attribute);
    if (!definition || !definition->attributes.empty() || !definition->format.empty() ||
        definition->hasCustomSyntax) {
      if (!readWithoutName(element, following))
        return false;
      note(element, {begin, std::max(begin, cursor.end)});
      if (definition && bracket.at(Less) && bracket.takeTerm() && bracket.end == cursor.end)
        setTypes(element, {{{begin, cursor.end}, field->attribute}});
      return true;
    }
  }
  std::vector<Range> types;
  auto readOne = [&] {
    std::optional<Range> type = cursor.takeType();
    if (type)
      types.push_back(*type);
    return type || cursor.fail("expected non-function type");
  };
  if (!readGroupsOrList(element, [&] { return cursor.atType(); }, readOne))
    return false;
  setTypes(element, partsOf(types));
  return true;
}

bool FormatReader::readFunctionType(const Element &element, ArrayRef<Element> following) {
  if (cursor.at(Bang))
    return skip(element, following); // An alias.
  if (!cursor.at(LParen))
    return cursor.fail(cursor.atType() ? "invalid kind of type specified"
                                       : "expected non-function type");
  Offset begin = cursor.peek().begin;
  auto inputs = cursor.takeTypeGroup(/*mayBeBare=*/false);
  if (inputs && !cursor.take(Arrow))
    return cursor.fail("expected '->' in function type");
  auto results = inputs ? cursor.takeTypeGroup(/*mayBeBare=*/true) : std::nullopt;
  if (!results)
    return cursor.fail(cursor.atType() ? "expected ')'" : "expected non-function type");
  note(element, {begin, cursor.end});
  setTypes(element.children[0], partsOf(*inputs));
  setTypes(element.children[1], partsOf(*results));
  return true;
}

bool FormatReader::readDictionary(StringRef directive) {
  if (directive == "attr-dict-with-keyword") {
    if (!cursor.peek().isWord("attributes"))
      return true;
    cursor.advance();
    if (!cursor.at(LBrace))
      return true;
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
bool FormatReader::readEnum(const Field &field) {
  if (!cursor.at(Word, String) || !field.findCase(cursor.peek().text.trim('"')))
    return cursor.fail("expected string or keyword containing one of the following enum values "
                       "for attribute '" +
                       field.name + "' [" + casesOf(field) + "]");
  cursor.advance();
  return true;
}

bool FormatReader::readIntegers() {
  if (!cursor.takeLiteral("["))
    return false;
  if (!cursor.at(RSquare))
    do {
      if (!cursor.takeInteger())
        return false;
    } while (cursor.take(Comma));
  return cursor.takeLiteral("]");
}

bool FormatReader::readAttribute(const Element &element, ArrayRef<Element> following) {
  const Field &field = *element.field;
  if (field.mayBeUnwritten && place != InOptionalGroup && field.spelling != Spelling::Unit)
    if (std::optional<bool> isWritten = isThere(element); isWritten != true)
      return isWritten.has_value();
  Part &part = layout.attributes[&field];
  Offset begin = cursor.peek().begin;
  if (field.isParsedInCpp)
    return skip(element, following);
  if (field.spelling == Spelling::Unit)
    return place != Outside || skip(element, following);
  if (field.spelling == Spelling::Number && !StringRef(field.cppType).ends_with("Attr"))
    return cursor.takeInteger(); // A property.
  if (field.spelling == Spelling::Keyword && field.attribute.empty() && !cursor.at(Hash))
    return readEnum(field);
  if (field.spelling == Spelling::Symbol && cursor.take(Symbol)) {
    if (field.name == "sym_name")
      layout.symbol = begin;
    if (field.cppType != "StringAttr")
      cursor.takeNestedSymbols();
    return true;
  }
  if (field.spelling == Spelling::Symbol && field.cppType == "StringAttr")
    return cursor.fail("expected valid '@'-identifier for symbol name");
  if (field.spelling == Spelling::List && StringRef(field.cppType).starts_with("DenseI") &&
      !element.isQualified && !cursor.at(Hash) && cursor.peek().text != "array")
    return readIntegers();
  if (field.spelling == Spelling::List && field.hasOwnClass && cursor.at(LSquare))
    return cursor.takeTerm();
  if (field.hasOwnClass && !element.isQualified && !cursor.at(Hash))
    return readWithoutName(element, following);

  bool isLiteral = cursor.at(Number, String) || cursor.peek().text == "-";
  if (!cursor.takeAttribute(/*hasType=*/!field.builder.empty()))
    return cursor.fail(cursor.peek().begin == begin ? "expected attribute value"
                                                    : "expected non-function type");
  part = {{begin, cursor.end}, "", isLiteral ? field.builder : StringRef()};
  return true;
}

std::optional<bool> FormatReader::startsAttribute(const Field &field) const {
  if (field.isParsedInCpp)
    return std::nullopt;
  if (field.spelling == Spelling::Keyword && !cursor.at(Hash, String))
    return field.findCase(cursor.peek().text) != nullptr;
  if (field.spelling == Spelling::Keyword && field.attribute.empty())
    return cursor.at(String);
  if (field.spelling == Spelling::Symbol)
    return cursor.at(Symbol) || !cursor.atAttribute() ? std::optional(cursor.at(Symbol))
                                                      : std::nullopt;
  if (field.cppType == "StringAttr" || field.cppType == "ArrayAttr")
    return cursor.at(field.cppType == "StringAttr" ? String : LSquare);
  if (cursor.at(End, Colon, Comma, Value, Arrow) || cursor.peek().closes())
    return false;
  // MLIR would take a dictionary or a location that follows for this attribute, and then fail.
  if (field.hasOwnClass || field.condition.empty() || cursor.at(LBrace) ||
      cursor.peek().isWord("loc"))
    return cursor.at(Hash) ? std::optional(true) : std::nullopt;
  return cursor.atAttribute();
}

std::optional<bool> FormatReader::starts(const Element &first) const {
  switch (first.kind) {
  case Element::Literal:
    return cursor.peek().text == first.text;
  case Element::Operand:
    return cursor.at(hasGroups(first) ? LParen : Value);
  case Element::Region:
    return cursor.at(LBrace);
  case Element::Type:
    return cursor.atType();
  case Element::Attribute:
    return first.field ? startsAttribute(*first.field) : std::nullopt;
  default:
    return std::nullopt;
  }
}

std::optional<bool> FormatReader::isThere(const Element &first) {
  std::optional<bool> certain = starts(first);
  return certain ? certain : decide(first);
}

bool FormatReader::readGroup(ArrayRef<Element> elements, ArrayRef<Element> following, Place kind) {
  Place outer = std::exchange(place, kind);
  bool fits = readAll(elements, following);
  place = outer;
  return fits;
}

/// Notes that the operands of a group are not there, unless something else gives them.
void FormatReader::leaveOut(ArrayRef<Element> group) {
  for (const Element &element : group)
    if (element.kind == Element::Operand && element.field)
      layout.operands.try_emplace(element.field);
}

bool FormatReader::readOptional(const Element &group, ArrayRef<Element> following) {
  std::optional<bool> isTaken = group.children.empty() ? false : isThere(group.children[0]);
  if (!isTaken)
    return false;
  leaveOut(*isTaken ? group.otherwise : group.children);
  return readGroup(*isTaken ? group.children : group.otherwise, following, InOptionalGroup);
}

bool FormatReader::readClauses(const Element &list, ArrayRef<Element> following) {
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
    if (!readGroup(clause->children, following, InClause))
      return false;
  }
}

bool FormatReader::readChoice(const Element &choice, ArrayRef<Element> following) {
  for (const Element &branch : choice.children)
    if (decide(branch) == true)
      return readGroup(branch.children, following, InOptionalGroup);
  return false;
}

bool FormatReader::readRepeated(const Element &list, ArrayRef<Element> following) {
  for (bool goesOn = decide(list) == true; goesOn; goesOn = cursor.take(Comma))
    if (!readAll(list.children, following))
      return false;
  return true;
}

} // namespace mlird::formats
