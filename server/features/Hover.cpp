#include "features/Hover.h"

#include "features/docs/DocsMarkdown.h"
#include "features/docs/FormatMatch.h"
#include "features/docs/Markdown.h"
#include "features/docs/Subject.h"
#include "syntax/OpText.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

std::string describeRole(const docs::Entry &op, const docs::Field &field, StringRef kind) {
  return (kind + " of " + inlineCode(op.key) + ", " + describeField(field) + "\n").str();
}

/// The field that the op's format gives to the text at `offset`.
const docs::Field *fieldByFormat(const Snapshot &snapshot, const Item &op, Offset offset,
                                 docs::Element::Kind kind) {
  const docs::Entry *entry = snapshot.docsOf(op);
  if (!entry)
    return nullptr;
  FormatMatch match(*entry, op, ownTokens(snapshot.text(), op));
  const FormatMatch::Span *span = match.spanAt(offset);
  return span && span->kind == kind ? span->field : nullptr;
}

std::string describeValue(const Snapshot &snapshot, Occurrence occurrence,
                          engine::ValueFacts facts) {
  Occurrence definition = syntax::resolve(occurrence);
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

  const docs::Entry *op = snapshot.docsOf(*occurrence.item);
  if (op && definition != occurrence) {
    auto named = llvm::find_if(op->operands,
                               [&](const docs::Field &field) { return field.name == facts.role; });
    const docs::Field *field =
        named != op->operands.end()
            ? &*named
            : fieldByFormat(snapshot, *occurrence.item, occurrence.range().begin,
                            docs::Element::Operand);
    if (field)
      out += describeRole(*op, *field, "Operand");
  }
  if (definition && (definition.item != occurrence.item || facts.types.empty()))
    out += "\nDefined on line " +
           std::to_string(snapshot.text().lineOf(definition.range().begin) + 1) + ":\n" +
           codeBlock(headline(snapshot.text(), *definition.item));
  return out;
}

/// The attribute that a token is the name of, or a part of the value of.
std::string describeAttribute(const Snapshot &snapshot, const Item &item, const Token &token) {
  std::vector<Token> tokens = ownTokens(snapshot.text(), item);
  ArrayRef<Token> before = tokensBefore(tokens, token.begin);
  const docs::Entry *op = snapshot.docsOf(item);
  const docs::Field *field = fieldAround(snapshot, item, before);
  if (!field)
    field = fieldByFormat(snapshot, item, token.begin + 1, docs::Element::Attribute);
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
std::string guessCase(const Snapshot &snapshot, const Item &item, const Token &token) {
  std::vector<const docs::Entry *> owners;
  for (const Ref &ref : llvm::reverse(item.refs))
    if (ref.kind == RefKind::DialectName && item.rangeOf(ref).end <= token.begin)
      llvm::append_values(owners, snapshot.docs().find(ref.str()),
                          snapshot.docs().findDialect(ref.str().drop_front().split('.').first));
  llvm::append_values(owners, snapshot.docsOf(item),
                      snapshot.docs().findDialect(item.opName().split('.').first));
  for (const docs::Entry *owner : owners)
    for (const docs::Field &field : owner ? ArrayRef(owner->attributes) : ArrayRef<docs::Field>())
      if (const docs::EnumCase *chosen = field.findCase(token.text.trim('"')))
        return describeCase(field, *chosen);
  return "";
}

std::string describeToken(const Snapshot &snapshot, const Item &item, const Token &token,
                          Offset offset) {
  const docs::Entry *entry = entryAt(snapshot, item, token);
  if (item.name && token.range() == item.nameRange()) {
    std::string out = entry ? describeEntry(*entry) : "";
    if (!entry && item.opName().contains('.'))
      out = inlineCode(item.opName()) + " is an op of a dialect that mlird does not know.\n";
    StringRef prefix = token.text.ltrim('"').split('.').first;
    const docs::Entry *dialect = snapshot.docs().findDialect(prefix);
    if (dialect && dialect != entry && token.text.contains('.') &&
        offset <= token.begin + prefix.size())
      out += "\n---\n\n" + describeEntry(*dialect);
    return out;
  }
  if (!token.is(TokenKind::Word, TokenKind::Number, TokenKind::String, TokenKind::Hash,
                TokenKind::Bang))
    return "";
  std::string out = describeAttribute(snapshot, item, token);
  if (entry && !StringRef(out).contains(", a case of "))
    out += (out.empty() ? "" : "\n") + describeEntry(*entry);
  return out.empty() ? guessCase(snapshot, item, token) : out;
}

} // namespace

Task<std::optional<Hover>> hover(const Revision &revision, Offset offset, const Addons &addons) {
  const Snapshot &snapshot = revision.snapshot();
  const Item *item = snapshot.tree().itemAt(offset);
  if (!item)
    co_return std::nullopt;
  Hover found;
  Occurrence occurrence = syntax::occurrenceAt(snapshot.tree(), offset);
  if (!occurrence || occurrence.ref->kind == RefKind::DialectName) {
    Token token = syntax::tokenAt(snapshot.text(), offset);
    found = {token.range(), describeToken(snapshot, *item, token, offset)};
    if (token.range() == item->nameRange() || token.is(TokenKind::Number))
      for (auto describe : addons.opDescribers)
        if (std::string section = co_await describe(revision, *item); !section.empty())
          found.markdown = section + "---\n\n" + found.markdown;
  } else if (occurrence.ref->isValue()) {
    std::vector<Offset> place{occurrence.range().begin};
    auto facts = co_await revision.inspect(place, /*constants=*/true);
    found = {occurrence.range(), describeValue(snapshot, occurrence, facts.front())};
  } else if (Occurrence definition = syntax::resolve(occurrence)) {
    found = {occurrence.range(), codeBlock(headline(snapshot.text(), *definition.item))};
  }
  co_return found.markdown.empty() ? std::nullopt : std::optional(found);
}

} // namespace mlird::features
