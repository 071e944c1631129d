#include "features/docs/Subject.h"

#include "formats/FormatMatch.h"
#include "syntax/OpText.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

/// The docs of `#d.name`, or of `#d<name` given the word.
const schema::Definition *findQualified(const schema::Index &schema, StringRef name,
                                        StringRef word = "") {
  return schema.find(word.empty() ? name.str() : (name.split('.').first + "." + word).str());
}

const schema::Field *onlyEnumOf(const schema::Definition *entry) {
  auto isEnum = [](const schema::Field &field) { return !field.cases.empty(); };
  if (!entry || llvm::count_if(entry->attributes, isEnum) != 1)
    return nullptr;
  return &*llvm::find_if(entry->attributes, isEnum);
}

} // namespace

std::vector<StringRef> builtinTypeWords(const schema::Index &schema) {
  std::vector<StringRef> words{"i32", "i64", "i1", "i8", "i16"};
  for (StringRef key : schema.names("!builtin.")) {
    StringRef name = key.split('.').second;
    // The records that are not named for their keyword.
    if (!name.contains('_') &&
        !llvm::is_contained({"integer", "function", "graph", "opaque"}, name))
      words.push_back(name);
  }
  return words;
}

std::string builtinKey(const schema::Index &schema, StringRef word) {
  static const llvm::Regex dimensions("^(x[0-9]*)+"), integer("^[su]?i[0-9]+$");
  llvm::SmallVector<StringRef, 2> parts;
  if (dimensions.match(word, &parts))
    word = word.drop_front(parts[0].size());
  // Where MLIR's grammar has another word than the record.
  StringRef record = llvm::StringSwitch<StringRef>(word)
                         .Case("dense", "#dense_int_or_fp_elements")
                         .Case("dense_resource", "#dense_resource_elements")
                         .Case("sparse", "#sparse_elements")
                         .Case("array", "#dense_array")
                         .Case("affine_map", "#affine_map")
                         .Case("affine_set", "#integer_set")
                         .Case("strided", "#strided_layout")
                         .Case("unit", "#unit")
                         .Case("callsite", "#call_site_loc")
                         .Case("fused", "#fused_loc")
                         .Case("unknown", "#unknown_loc")
                         .Default(integer.match(word) ? "!integer" : "");
  std::string key = record.empty() ? ("!builtin." + word).str()
                                   : (record.take_front() + "builtin." + record.drop_front()).str();
  return schema.find(key) ? key : "";
}

const schema::Dialect *dialectAt(const Snapshot &snapshot, const Item &item, const Token &token) {
  if (item.name && token.range() == item.nameRange())
    return snapshot.schema().find<schema::Dialect>(item.opName().split('.').first);
  bool opens =
      syntax::Lexer(snapshot.text(), {token.end(), item.range().end}).next().is(TokenKind::Less);
  if (!token.is(TokenKind::Hash, TokenKind::Bang) || (!opens && !token.text.contains('.')))
    return nullptr;
  return snapshot.schema().find<schema::Dialect>(token.text.drop_front().split('.').first);
}

const schema::Definition *definitionAt(const Snapshot &snapshot, const Item &item,
                                       const Token &token) {
  const schema::Index &schema = snapshot.schema();
  if (item.name && token.range() == item.nameRange())
    return snapshot.definitionOf(item);
  if (token.is(TokenKind::Hash, TokenKind::Bang)) {
    syntax::Lexer lexer(snapshot.text(), {token.end(), item.range().end});
    bool opens = lexer.next().is(TokenKind::Less);
    return findQualified(schema, token.text,
                         opens && !token.text.contains('.') ? lexer.next().text : "");
  }
  if (!token.is(TokenKind::Word))
    return nullptr;

  // Inside a dialect's type or attribute, others of that dialect go without their prefix.
  std::vector<Token> tokens = ownTokens(snapshot.text(), item);
  ArrayRef<Token> before = tokensBefore(tokens, token.begin);
  while (std::optional<size_t> bracket = openBracket(before)) {
    before = before.take_front(*bracket);
    if (!before.empty() && before.back().is(TokenKind::Hash, TokenKind::Bang))
      if (const schema::Definition *entry = findQualified(schema, before.back().text, token.text))
        return entry;
  }
  return schema.find(builtinKey(schema, token.text));
}

const schema::Definition *holderAround(const Snapshot &snapshot, ArrayRef<Token> before) {
  std::optional<size_t> bracket = openBracket(before);
  if (!bracket)
    return nullptr;
  size_t less = *bracket - (*bracket > 0 && before[*bracket].is(TokenKind::LBrace));
  if (less == 0 || !before[less].is(TokenKind::Less) ||
      !before[less - 1].is(TokenKind::Hash, TokenKind::Bang))
    return nullptr;
  StringRef name = before[less - 1].text;
  return findQualified(snapshot.schema(), name,
                       name.contains('.') || less + 1 == before.size() ? ""
                                                                       : before[less + 1].text);
}

const schema::Field *fieldAround(const Snapshot &snapshot, const Item &op, ArrayRef<Token> before) {
  const schema::Definition *entry = snapshot.definitionOf(op);
  std::optional<size_t> bracket = openBracket(before);
  if (!bracket || *bracket == 0)
    return nullptr;
  ArrayRef<Token> outside = before.take_front(*bracket), inside = before.drop_front(*bracket + 1);
  StringRef key = inside.size() >= 2 && inside.back().is(TokenKind::Equal)
                      ? inside.drop_back().back().text
                      : "";

  if (const schema::Definition *holder = holderAround(snapshot, before))
    return key.empty() ? onlyEnumOf(holder) : holder->findAttribute(key);
  if (before[*bracket].is(TokenKind::LBrace))
    return entry ? entry->findAttribute(key) : nullptr;
  if (!before[*bracket].is(TokenKind::Less) || outside.back().is(TokenKind::Hash, TokenKind::Bang))
    return nullptr;
  if (!entry)
    return nullptr;
  // `fastmath<fast>` is the op's attribute, without its prefix.
  formats::FormatMatch match(snapshot.schema(), *entry, op, outside);
  for (const schema::Element *next : match.expected)
    if (next->kind == schema::Element::Attribute && next->field &&
        next->field->spelling == schema::Spelling::Bracketed)
      return next->field;
  return nullptr;
}

const schema::Field *fieldByFormat(const Snapshot &snapshot, const Item &op, Offset offset,
                                   schema::Element::Kind kind) {
  const schema::Definition *entry = snapshot.definitionOf(op);
  if (!entry)
    return nullptr;
  formats::FormatMatch match(snapshot.schema(), *entry, op, ownTokens(snapshot.text(), op));
  const formats::FormatMatch::Span *span = match.spanAt(offset);
  return span && span->kind == kind ? span->field : nullptr;
}

const schema::Field *fieldAt(const Snapshot &snapshot, const Item &op, const Token &token) {
  std::vector<Token> tokens = ownTokens(snapshot.text(), op);
  const schema::Field *field = fieldAround(snapshot, op, tokensBefore(tokens, token.begin));
  return field ? field : fieldByFormat(snapshot, op, token.begin + 1, schema::Element::Attribute);
}

const schema::Field *attributeAt(const Snapshot &snapshot, const Item &op, const Token &token) {
  const schema::Definition *entry = snapshot.definitionOf(op);
  if (!entry)
    return nullptr;
  if (const schema::Field *field = fieldAt(snapshot, op, token))
    return entry->findAttribute(field->name) == field ? field : nullptr;
  return token.is(TokenKind::Word) ? entry->findAttribute(token.text) : nullptr;
}

} // namespace mlird::features
