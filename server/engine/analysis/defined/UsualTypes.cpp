#include "engine/analysis/defined/Cursor.h"
#include "engine/analysis/defined/FormatReader.h"

namespace mlird::engine {
namespace {

using enum syntax::TokenKind;

/// `@name(%a: A {attributes}, %b: B)`. A word before an argument, such as `inout`, may change its
/// type.
void addSignature(Cursor cursor, Layout &layout) {
  while (cursor.at(Word))
    cursor.advance();
  if (!cursor.take(Symbol) || !cursor.take(LParen))
    return;
  do {
    Offset name = cursor.peek().begin;
    if (cursor.take(Value) && cursor.take(Colon))
      if (std::optional<Range> type = cursor.takeType())
        layout.arguments.push_back({name, {*type}});
    while (!cursor.at(Comma, RParen) && cursor.takeTerm()) {
    }
  } while (cursor.take(Comma));
}

bool hasOneType(const docs::Entry &definition) {
  return definition.hasTrait("SameOperandsAndResultType") ||
         definition.hasTrait("CompatibleOperandsAndResultType") ||
         (definition.hasTrait("ConstantLike") && definition.operands.empty());
}

/// The result types after a colon, if nothing but types follows it.
std::optional<std::vector<Range>> takeResultTypes(const docs::Entry &definition, Cursor cursor) {
  auto inputs = cursor.at(LParen) ? cursor.takeTypeGroup(/*mayBeBare=*/false) : cursor.takeTypes();
  if (!inputs || !cursor.take(Arrow))
    return inputs && cursor.atEnd() && hasOneType(definition) ? inputs : std::nullopt;
  auto results = cursor.at(LParen) ? cursor.takeTypeGroup(/*mayBeBare=*/false) : cursor.takeTypes();
  return cursor.atEnd() ? results : std::nullopt;
}

} // namespace

void addUsualTypes(const docs::Entry &definition, ArrayRef<syntax::Token> tokensAfterName,
                   Layout &layout) {
  Cursor cursor(tokensAfterName);
  if (definition.has(docs::IsFunction))
    return addSignature(cursor, layout);
  while (!cursor.take(Colon))
    if (!cursor.takeTerm())
      return;
  if (auto results = takeResultTypes(definition, cursor); results && !layout.allResults) {
    layout.guessesResults = true;
    layout.allResults.emplace();
    for (Range type : *results)
      layout.allResults->push_back({type});
  }
}

} // namespace mlird::engine
