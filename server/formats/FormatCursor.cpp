#include "formats/FormatCursor.h"

namespace mlird::formats {

using enum syntax::TokenKind;

bool FormatCursor::takeLiteral(StringRef literal) {
  syntax::Token token = peek();
  if (token.text == literal)
    return take(token.kind);
  // Our lexer and MLIR's cut `>=` and `...` differently.
  if (token.is(Other) && token.text.starts_with(literal))
    return false;
  std::string joined;
  size_t count = 0;
  for (; peek(count).is(Other) && joined.size() < literal.size(); ++count)
    joined += peek(count).text;
  if (joined != literal)
    return fail("expected '" + literal + "'");
  while (count-- > 0)
    advance();
  return true;
}

bool FormatCursor::takeInteger() {
  if (peek().isWord("true") || peek().isWord("false"))
    return take(Word);
  if (peek().text == "-")
    advance();
  return (!peek().text.contains('.') && take(Number)) || fail("expected integer value");
}

const docs::Entry *FormatCursor::classOf(const docs::Field &field, StringRef cppType) const {
  if (!field.attribute.empty())
    return docs->find(field.attribute);
  // Several dialects may have a class of one name. With no namespace it is the owner's.
  const docs::Entry *classes = docs->find(docs::classKey(cppType.substr(cppType.rfind(':') + 1)));
  llvm::SmallVector<StringRef> keys;
  for (const docs::Field &each : classes ? ArrayRef(classes->attributes) : ArrayRef<docs::Field>())
    if (cppType.contains(':') ? StringRef(each.name).ends_with(("::" + cppType).str())
                              : StringRef(each.attribute).drop_front().split('.').first == dialect)
      keys.push_back(each.attribute);
  return keys.size() == 1 ? docs->find(keys.front()) : nullptr;
}

std::optional<Part> FormatCursor::takeUsualType() {
  std::string prefix = ("!" + dialect + ".").str();
  if (!at(Word) || !docs->has(prefix + peek().text.str())) {
    std::optional<Range> type = takeType();
    return type ? std::optional(Part{.range = *type, .isGuess = true}) : std::nullopt;
  }
  // A dialect's `tensor` may mean its own or MLIR's.
  bool isAmbiguous = atType();
  Offset begin = peek().begin;
  advance();
  if (at(Less) && !takeTerm())
    return std::nullopt;
  return Part{isAmbiguous ? Range() : Range{begin, end}, prefix, "", /*isGuess=*/true};
}

std::optional<std::vector<Part>> FormatCursor::takeUsualTypes() {
  std::vector<Part> types;
  do {
    std::optional<Part> type = takeUsualType();
    if (!type)
      return std::nullopt;
    types.push_back(*type);
  } while (take(Comma));
  return types;
}

} // namespace mlird::formats
