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

const schema::Definition *FormatCursor::classOf(const schema::Field &field,
                                                StringRef cppType) const {
  if (!field.attribute.empty())
    return schema->find(field.attribute);
  // Several dialects may have a class of one name. With no namespace it is the owner's.
  const auto *classes = schema->find<schema::CppClass>(cppType.substr(cppType.rfind(':') + 1));
  llvm::SmallVector<StringRef> keys;
  for (const auto &each :
       classes ? llvm::ArrayRef(classes->members) : llvm::ArrayRef<schema::CppClass::Member>())
    if (cppType.contains(':') ? StringRef(each.qualifiedName).ends_with(("::" + cppType).str())
                              : StringRef(each.definition).drop_front().split('.').first == dialect)
      keys.push_back(each.definition);
  return keys.size() == 1 ? schema->find(keys.front()) : nullptr;
}

std::optional<Part> FormatCursor::takeUsualType() {
  std::string prefix = ("!" + dialect + ".").str();
  if (!at(Word) || !schema->has(prefix + peek().text.str())) {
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
