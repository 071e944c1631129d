#include "features/SignatureHelp.h"

#include "dialect/docs/SyntaxLine.h"
#include "features/docs/DocsMarkdown.h"
#include "formats/FormatMatch.h"
#include "syntax/OpText.h"

namespace mlird::features {
namespace {

/// Splits the tokens after an opening bracket at the commas that are directly inside it.
std::vector<Range> splitList(ArrayRef<Token> tokens) {
  std::vector<Range> parts(1);
  int depth = 0;
  for (const Token &token : tokens) {
    if ((depth += token.opens() - token.closes()) < 0)
      break;
    if (depth == 0 && token.is(TokenKind::Comma))
      parts.emplace_back();
    else
      parts.back() = parts.back().empty() ? token.range() : parts.back().joinedWith(token.range());
  }
  return parts;
}

std::optional<Signature> calleeSignature(const Snapshot &snapshot, ArrayRef<Token> before) {
  std::optional<size_t> bracket = openBracket(before);
  if (!bracket || *bracket == 0 || !before[*bracket].is(TokenKind::LParen) ||
      !before[*bracket - 1].is(TokenKind::Symbol))
    return std::nullopt;
  Occurrence use = syntax::occurrenceAt(snapshot.tree(), before[*bracket - 1].begin);
  Occurrence callee = syntax::resolve(use);
  if (!callee || callee == use)
    return std::nullopt;

  Signature signature{headline(snapshot.text(), *callee.item)};
  std::vector<Token> tokens = ownTokens(snapshot.text(), *callee.item);
  ArrayRef<Token> after =
      ArrayRef(tokens).drop_front(tokensBefore(tokens, callee.range().end).size());
  if (after.empty() || !after.front().is(TokenKind::LParen))
    return std::nullopt;
  for (Range part : splitList(after.drop_front()))
    if (Offset start = callee.item->begin();
        !part.empty() && part.end - start <= signature.label.size())
      signature.parameters.push_back({{part.begin - start, part.end - start}});
  signature.active = splitList(before.drop_front(*bracket + 1)).size() - 1;
  return signature;
}

const schema::Field *activeField(const schema::Index &schema, const schema::Definition &entry,
                                 const Item &op, ArrayRef<Token> before, Offset offset) {
  formats::FormatMatch match(schema, entry, op, before);
  if (const formats::FormatMatch::Span *span = match.spanAt(offset))
    return span->kind == schema::Element::Type ? nullptr : span->field;
  for (const schema::Element *next : match.expected) {
    if (next->kind == schema::Element::Custom && !next->children.empty())
      return next->children.front().field;
    if (next->field && next->kind != schema::Element::Type)
      return next->field;
  }
  return nullptr;
}

} // namespace

std::optional<Signature> signatureHelp(const Snapshot &snapshot, Offset offset) {
  const Item *op = opBeingTyped(snapshot.tree(), offset);
  if (!op || !op->name || offset <= op->nameRange().end)
    return std::nullopt;
  std::vector<Token> tokens = ownTokens(snapshot.text(), *op);
  ArrayRef<Token> before =
      ArrayRef(tokens).take_while([&](const Token &token) { return token.begin < offset; });
  if (std::optional<Signature> callee = calleeSignature(snapshot, before))
    return callee;
  const schema::Definition *entry = snapshot.definitionOf(*op);
  if (!entry || entry->usage().empty() || op->generic)
    return std::nullopt;

  docs::SyntaxLine line = docs::syntaxLineOf(*entry);
  Signature signature{line.text, entry->documentation.summary};
  const schema::Field *active = activeField(snapshot.schema(), *entry, *op, before, offset);
  for (const docs::SyntaxLine::Slot &slot : line.slots) {
    if (slot.field == active && !signature.active)
      signature.active = signature.parameters.size();
    signature.parameters.push_back(
        {{Offset(slot.begin), Offset(slot.end)}, describeField(*slot.field)});
  }
  return signature;
}

} // namespace mlird::features
