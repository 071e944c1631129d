#include "formats/ParameterReader.h"

#include "dialect/schema/Format.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlird::formats {
namespace {

using schema::Element, schema::Field;
using enum syntax::TokenKind;

/// A class may have itself for a parameter.
constexpr unsigned maxDepth = 32;

/// Each of its functions does what the generated parser does for one element.
class ParameterReader {
public:
  ParameterReader(FormatCursor &cursor, ParameterLayout &layout, unsigned depth)
      : cursor(cursor), layout(layout), depth(depth) {}

  bool readBody(const schema::Definition &definition) {
    if (definition.hasCustomSyntax || (definition.format.empty() && !definition.attributes.empty()))
      return false;
    return readAll(schema::parseFormat(definition));
  }

  bool readAll(ArrayRef<Element> elements) {
    return llvm::all_of(elements, [&](const Element &element) { return read(element); });
  }

private:
  bool read(const Element &element) {
    switch (element.kind) {
    case Element::Literal:
      return cursor.takeLiteral(element.text);
    case Element::Attribute:
      return element.field && readParameter(*element.field);
    case Element::Struct:
      return readStruct(element.children);
    case Element::Optional:
      return !element.children.empty() && readOptional(element);
    default:
      return false;
    }
  }

  bool readOptional(const Element &group) {
    const Element &first = group.children[0];
    if (first.kind != Element::Literal) {
      // Whether the group is there depends on the value that its first parameter is given.
      bool isAbsent = first.kind == Element::Attribute && first.field &&
                      ParameterKind(*first.field).mayBeEmpty && cursor.peek().closes();
      return isAbsent && readAll(group.otherwise);
    }
    if (cursor.peek().text == first.text)
      return readAll(group.children);
    // After a parameter that has its default, the next may follow with no comma.
    bool mayLackComma = group.isImplied && lastRead && lastRead->optional &&
                        (group.children.size() == 1 || !cursor.peek().closes());
    return !mayLackComma && readAll(group.otherwise);
  }

  bool readStruct(ArrayRef<Element> members) {
    if (!llvm::all_of(members, [](const Element &member) { return member.field; }))
      return false;
    llvm::SmallPtrSet<const Field *, 8> seen;
    for (bool goesOn = cursor.at(Word); goesOn;) {
      if (!cursor.at(Word))
        return cursor.fail("expected a parameter name in struct");
      StringRef key = cursor.peek().text;
      const Element *member =
          llvm::find_if(members, [&](const Element &each) { return each.text == key; });
      if (member == members.end() || !seen.insert(member->field).second)
        return cursor.fail("duplicate or unknown struct parameter name: " + key);
      cursor.advance();
      if (!cursor.takeLiteral("=") || !readParameter(*member->field, /*isInStruct=*/true))
        return false;
      // After the last of a struct that needs them all, a comma is the format's own.
      bool isFull =
          seen.size() == members.size() &&
          llvm::none_of(members, [](const Element &each) { return each.field->optional; });
      goesOn = !isFull && cursor.take(Comma);
    }
    for (const Element &member : members)
      if (!member.field->optional && !seen.contains(member.field))
        return cursor.fail("struct is missing required parameter: " + member.text);
    return true;
  }

  bool readParameter(const Field &field, bool isInStruct = false) {
    ParameterKind kind(field);
    lastRead = &field;
    if (kind.mayBeEmpty && kind.element != ParameterKind::Integer)
      return cursor.peek().closes();
    if (FormatCursor ahead = cursor; kind.mayBeEmpty && !ahead.takeInteger())
      return true;
    std::vector<Part> parts;
    do {
      Offset begin = cursor.peek().begin;
      if (!readOne(field, kind)) {
        // Newer versions of MLIR put some lists in brackets, and let some be empty.
        if (kind.isList && cursor.peek().begin == begin &&
            (isInStruct || (parts.empty() && (cursor.at(LSquare) || cursor.peek().closes()))))
          cursor.error.reset();
        return false;
      }
      parts.push_back({{begin, cursor.end}});
    } while (kind.isList && cursor.take(Comma));
    if (kind.element == ParameterKind::Integer || kind.element == ParameterKind::Type)
      layout[&field] = std::move(parts);
    return true;
  }

  /// A type or an attribute of one known class may be written without its name, and is then read by
  /// the parser of that class.
  bool readWithoutName(const Field &field, StringRef cppType) {
    const schema::Definition *definition = cursor.classOf(field, cppType);
    ParameterLayout unused;
    return definition && !definition->format.empty() && depth < maxDepth &&
           ParameterReader(cursor, unused, depth + 1).readBody(*definition);
  }

  /// MLIR reads any attribute, and then requires the class.
  bool readBuiltinAttribute(StringRef cppType) {
    if (!cursor.atAttribute())
      return cursor.fail("expected attribute value");
    bool isOfClass = llvm::StringSwitch<bool>(cppType)
                         .Cases({"SymbolRefAttr", "FlatSymbolRefAttr"}, cursor.at(Symbol))
                         .Case("StringAttr", cursor.at(String))
                         .Case("ArrayAttr", cursor.at(LSquare))
                         .Case("DictionaryAttr", cursor.at(LBrace))
                         .Default(true);
    if (!isOfClass && !cursor.at(Hash))
      return cursor.fail("invalid kind of attribute specified");
    return cursor.takeAttribute(/*hasType=*/false);
  }

  bool readOne(const Field &field, const ParameterKind &kind) {
    switch (kind.element) {
    case ParameterKind::Integer:
      return cursor.takeInteger();
    case ParameterKind::String:
      return cursor.take(String) || cursor.fail("expected string");
    case ParameterKind::Enum:
      return readEnum(field);
    case ParameterKind::Type:
      if (field.hasOwnClass && !cursor.at(Bang))
        return readWithoutName(field, kind.cppType);
      return cursor.atType() ? cursor.takeType().has_value()
                             : cursor.fail("expected non-function type");
    case ParameterKind::Attribute:
      if (field.hasOwnClass && !cursor.at(Hash))
        return readWithoutName(field, kind.cppType);
      return readBuiltinAttribute(kind.cppType);
    case ParameterKind::Unknown:
      break;
    }
    return false;
  }

  bool readEnum(const Field &field) {
    do {
      // In quotes, an enum of bits may have several cases.
      if (cursor.at(String) && !field.separator.empty())
        return cursor.take(String);
      if (!cursor.at(Word, String) || !field.findCase(cursor.peek().text.trim('"')))
        return cursor.fail("expected " + field.cppType + " to be one of: " + casesOf(field));
      cursor.advance();
    } while (!field.separator.empty() && cursor.peek().text == field.separator &&
             cursor.take(cursor.peek().kind));
    return true;
  }

  FormatCursor &cursor;
  ParameterLayout &layout;
  unsigned depth;
  const Field *lastRead = nullptr;
};

} // namespace

ParameterKind::ParameterKind(const Field &parameter) {
  StringRef type = parameter.cppType;
  isList = type.consume_front("ArrayRef<") || type.consume_front("SmallVector<");
  if (parameter.isParsedInCpp || (isList && !type.consume_back(">")))
    return;
  mayBeEmpty = !isList && type.consume_front("optional<") && type.consume_back(">");
  cppType = type = type.trim();
  element = !parameter.cases.empty() && parameter.attribute.empty()
                ? Enum
                : llvm::StringSwitch<Element>(type)
                      .Cases({"bool", "int", "unsigned", "unsigned int", "size_t"}, Integer)
                      .Cases({"int8_t", "int16_t", "int32_t", "int64_t"}, Integer)
                      .Cases({"uint8_t", "uint16_t", "uint32_t", "uint64_t"}, Integer)
                      .Cases({"StringRef", "string"}, String)
                      .EndsWith("Type", Type)
                      .EndsWith("Attr", Attribute)
                      .Case("Attribute", Attribute)
                      .Default(Unknown);
}

std::string casesOf(const Field &field) {
  return llvm::join(llvm::map_range(field.cases, std::mem_fn(&schema::EnumCase::name)), ", ");
}

bool readParameters(const schema::Definition &definition, FormatCursor &cursor,
                    ParameterLayout &layout) {
  return ParameterReader(cursor, layout, /*depth=*/0).readBody(definition);
}

} // namespace mlird::formats
