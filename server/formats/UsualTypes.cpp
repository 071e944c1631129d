#include "formats/CertainLayout.h"

namespace mlird::formats {
namespace {

using enum syntax::TokenKind;
using Types = std::optional<std::vector<Part>>;

/// `@name(%a: A {attributes}, %b: B)`. A word before an argument, such as `inout`, may change its
/// type.
void addSignature(FormatCursor &cursor, Layout &layout) {
  while (cursor.at(Word))
    cursor.advance();
  if (!cursor.take(Symbol) || !cursor.take(LParen))
    return;
  do {
    Offset name = cursor.peek().begin;
    if (cursor.take(Value) && cursor.take(Colon))
      if (std::optional<Part> type = cursor.takeUsualType())
        layout.arguments.emplace_back(name, *type);
    while (!cursor.at(Comma, RParen) && cursor.takeTerm()) {
    }
  } while (cursor.take(Comma));
}

/// `%a, %b {attributes} :`, which is how most parsers in C++ start.
void addPlainOperands(FormatCursor cursor, Layout &layout) {
  std::vector<Offset> values;
  do
    values.push_back(cursor.peek().begin);
  while (cursor.takeValue() ? cursor.take(Comma) : (values.clear(), false));
  if (cursor.at(LBrace))
    cursor.takeTerm();
  if (!values.empty() && cursor.at(Colon))
    layout.operands[nullptr] = values;
}

bool hasOneType(const schema::Definition &definition) {
  return definition.hasTrait("SameOperandsAndResultType") ||
         definition.hasTrait("CompatibleOperandsAndResultType") ||
         (definition.hasTrait("ConstantLike") && definition.operands.empty());
}

/// `A, B`, `(A, B)` or `()`.
Types takeGroup(FormatCursor &cursor) {
  if (!cursor.take(LParen))
    return cursor.takeUsualTypes();
  Types types = cursor.at(RParen) ? std::vector<Part>() : cursor.takeUsualTypes();
  return cursor.take(RParen) ? types : std::nullopt;
}

} // namespace

void addUsualTypes(const schema::Definition &definition, FormatCursor cursor, Layout &layout) {
  if (definition.has(schema::IsFunction))
    return addSignature(cursor, layout);
  if (definition.hasCustomSyntax && definition.regions.empty())
    addPlainOperands(cursor, layout);
  while (!cursor.take(Colon))
    if (!cursor.takeTerm())
      return;
  Types inputs = takeGroup(cursor);
  bool hasArrow = inputs && cursor.take(Arrow);
  Types results = hasArrow ? takeGroup(cursor) : hasOneType(definition) ? inputs : std::nullopt;
  if (!results || !cursor.atEnd() || layout.allResults)
    return;
  layout.allResults = std::move(results);
  if (hasArrow && layout.types.empty())
    layout.types[nullptr] = std::move(*inputs);
}

} // namespace mlird::formats
