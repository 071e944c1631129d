#include "engine/analysis/defined/ParameterReader.h"

#include "dialect/docs/Format.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlird::engine {
namespace {

using docs::Element, docs::Field;
using enum syntax::TokenKind;

/// Each of its functions does what the generated parser does for one element.
class ParameterReader {
public:
  ParameterReader(FormatCursor &cursor, ParameterLayout &layout) : cursor(cursor), layout(layout) {}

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
      return !element.children.empty() && element.children[0].kind == Element::Literal &&
             readAll(cursor.peek().text == element.children[0].text ? element.children
                                                                    : element.otherwise);
    default:
      return false;
    }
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
      if (!cursor.takeLiteral("=") || !readParameter(*member->field))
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

  bool readParameter(const Field &field) {
    ParameterKind kind(field);
    std::vector<Part> parts;
    do {
      Offset begin = cursor.peek().begin;
      if (!readOne(field, kind.element)) {
        // Whether these may be left out here is up to their C++ type.
        if (kind.isList || (field.optional && !cursor.at(Word)))
          cursor.error.reset();
        return false;
      }
      parts.push_back({{begin, cursor.end}});
    } while (kind.isList && cursor.take(Comma));
    if (kind.element == ParameterKind::Integer || kind.element == ParameterKind::Type)
      layout[&field] = std::move(parts);
    return true;
  }

  bool readOne(const Field &field, ParameterKind::Element kind) {
    switch (kind) {
    case ParameterKind::Integer:
      return cursor.takeInteger();
    case ParameterKind::String:
      return cursor.take(String) || cursor.fail("expected string");
    case ParameterKind::Enum:
      return readEnum(field);
    case ParameterKind::Type:
      // A type of one known class may be written without its name.
      if (!cursor.atType())
        return field.cppType == "Type" && cursor.fail("expected non-function type");
      return cursor.takeType().has_value();
    case ParameterKind::Attribute:
      return (!cursor.at(Word) || field.cppType == "Attribute" || field.cppType == "BoolAttr") &&
             (cursor.at(Less) ? cursor.takeTerm() : cursor.takeAttribute(/*hasType=*/false));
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
};

} // namespace

ParameterKind::ParameterKind(const Field &parameter) {
  StringRef type = parameter.cppType;
  isList = type.consume_front("ArrayRef<") || type.consume_front("SmallVector<");
  if (parameter.isParsedInCpp || (isList && !type.consume_back(">")))
    return;
  element = !parameter.cases.empty() && parameter.attribute.empty()
                ? Enum
                : llvm::StringSwitch<Element>(type.trim())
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
  return llvm::join(llvm::map_range(field.cases, std::mem_fn(&docs::EnumCase::name)), ", ");
}

bool readParameters(const docs::Entry &definition, FormatCursor &cursor, ParameterLayout &layout) {
  if (definition.hasCustomSyntax || (definition.format.empty() && !definition.attributes.empty()))
    return false;
  return ParameterReader(cursor, layout).readAll(docs::parseFormat(definition));
}

} // namespace mlird::engine
