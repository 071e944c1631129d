#include "features/Hover.h"

#include "features/amdgpu/Amdgpu.h"
#include "features/support/DocsMarkdown.h"
#include "features/support/FormatMatch.h"
#include "features/support/Markdown.h"
#include "features/support/OpText.h"
#include "features/support/Subject.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

std::string describeRole(const docs::Entry &op, const docs::Field &field, StringRef kind) {
  return (kind + " of " + inlineCode(op.key) + ", " + describeField(field) + "\n").str();
}

/// The field that the op's format gives to the text at `offset`.
const docs::Field *fieldByFormat(const Document &document, const Item &op, Offset offset,
                                 docs::Element::Kind kind) {
  const docs::Entry *entry = document.docsOf(op);
  if (!entry)
    return nullptr;
  FormatMatch match(*entry, op, ownTokens(document.text(), op));
  const FormatMatch::Span *span = match.spanAt(offset);
  return span && span->kind == kind ? span->field : nullptr;
}

std::string describeValue(Document &document, Occurrence occurrence) {
  Occurrence definition = syntax::resolve(occurrence);
  engine::ValueFacts facts =
      document.inspect({occurrence.range().begin}, /*constants=*/true).front();
  std::string name = occurrence.ref->str().str();
  if (definition != occurrence && facts.types.size() > 1 &&
      occurrence.ref->number < facts.types.size()) {
    name += "#" + std::to_string(occurrence.ref->number);
    facts.types = {facts.types[occurrence.ref->number]};
  }
  std::string shown = facts.types.empty() ? name : name + ": " + llvm::join(facts.types, ", ");
  if (!facts.constant.empty())
    shown += " = " + facts.constant;
  std::string out = definition || !facts.types.empty() ? codeBlock(shown) : "";

  const docs::Entry *op = document.docsOf(*occurrence.item);
  if (op && definition != occurrence) {
    auto named = llvm::find_if(op->operands,
                               [&](const docs::Field &field) { return field.name == facts.role; });
    const docs::Field *field =
        named != op->operands.end()
            ? &*named
            : fieldByFormat(document, *occurrence.item, occurrence.range().begin,
                            docs::Element::Operand);
    if (field)
      out += describeRole(*op, *field, "Operand");
  }
  if (definition && (definition.item != occurrence.item || facts.types.empty()))
    out += "\nDefined on line " +
           std::to_string(document.text().lineOf(definition.range().begin) + 1) + ":\n" +
           codeBlock(headline(document.text(), *definition.item));
  return out;
}

/// The attribute that a token is the name of, or a part of the value of.
std::string describeAttribute(const Document &document, const Item &item, const Token &token) {
  std::vector<Token> tokens = ownTokens(document.text(), item);
  ArrayRef<Token> before = tokensBefore(tokens, token.begin);
  const docs::Entry *op = document.docsOf(item);
  const docs::Field *field = fieldAround(document, item, before);
  if (!field)
    field = fieldByFormat(document, item, token.begin + 1, docs::Element::Attribute);
  if (const docs::EnumCase *chosen = field ? field->findCase(token.text.trim('"')) : nullptr)
    return describeCase(*field, *chosen);
  if (!op)
    return "";
  if (!field && token.is(TokenKind::Word))
    field = op->findAttribute(token.text);
  return field && op->findAttribute(field->name) == field ? describeRole(*op, *field, "Attribute")
                                                          : "";
}

/// For syntax that is C++: any enum of the op, or of a dialect around the word, with such a case.
std::string guessCase(const Document &document, const Item &item, const Token &token) {
  std::vector<const docs::Entry *> owners;
  for (const Ref &ref : llvm::reverse(item.refs))
    if (ref.kind == RefKind::DialectName && item.rangeOf(ref).end <= token.begin)
      llvm::append_values(owners, document.docs().find(ref.str()),
                          document.docs().findDialect(ref.str().drop_front().split('.').first));
  llvm::append_values(owners, document.docsOf(item),
                      document.docs().findDialect(item.opName().split('.').first));
  for (const docs::Entry *owner : owners)
    for (const docs::Field &field : owner ? ArrayRef(owner->attributes) : ArrayRef<docs::Field>())
      if (const docs::EnumCase *chosen = field.findCase(token.text.trim('"')))
        return describeCase(field, *chosen);
  return "";
}

std::string describeToken(const Document &document, const Item &item, const Token &token,
                          Offset offset) {
  const docs::Entry *entry = entryAt(document, item, token);
  if (item.name && token.range() == item.nameRange()) {
    std::string out = entry ? describeEntry(*entry) : "";
    if (!entry && item.opName().contains('.'))
      out = inlineCode(item.opName()) + " is an op of a dialect that mlird does not know.\n";
    StringRef prefix = token.text.ltrim('"').split('.').first;
    const docs::Entry *dialect = document.docs().findDialect(prefix);
    if (dialect && dialect != entry && token.text.contains('.') &&
        offset <= token.begin + prefix.size())
      out += "\n---\n\n" + describeEntry(*dialect);
    return out;
  }
  if (!token.is(TokenKind::Word, TokenKind::Number, TokenKind::String, TokenKind::Hash,
                TokenKind::Bang))
    return "";
  std::string out = describeAttribute(document, item, token);
  if (entry && !StringRef(out).contains(", a case of "))
    out += (out.empty() ? "" : "\n") + describeEntry(*entry);
  return out.empty() ? guessCase(document, item, token) : out;
}

} // namespace

std::optional<Hover> hover(Document &document, Offset offset) {
  const Item *item = document.tree().itemAt(offset);
  if (!item)
    return std::nullopt;
  Hover found;
  Occurrence occurrence = syntax::occurrenceAt(document.tree(), offset);
  if (!occurrence || occurrence.ref->kind == RefKind::DialectName) {
    Token token = syntax::tokenAt(document.text(), offset);
    found = {token.range(), describeToken(document, *item, token, offset)};
    if (token.range() == item->nameRange() || token.is(TokenKind::Number))
      if (std::string onChip = describeOnChip(document, *item); !onChip.empty())
        found.markdown = onChip + "---\n\n" + found.markdown;
  } else if (occurrence.ref->isValue()) {
    found = {occurrence.range(), describeValue(document, occurrence)};
  } else if (Occurrence definition = syntax::resolve(occurrence)) {
    found = {occurrence.range(), codeBlock(headline(document.text(), *definition.item))};
  }
  return found.markdown.empty() ? std::nullopt : std::optional(found);
}

} // namespace mlird::features
