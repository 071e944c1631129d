#include "features/docs/WrittenAttribute.h"

#include "formats/FormatMatch.h"
#include "syntax/OpText.h"

namespace mlird::features {
namespace {

using enum syntax::TokenKind;

std::optional<WrittenAttribute> findInDictionary(ArrayRef<Token> tokens, StringRef name) {
  for (size_t first = 2; first < tokens.size(); ++first) {
    if (!tokens[first].isWord(name) || !tokens[first - 1].is(LBrace, Comma))
      continue;
    size_t end = first + 1;
    for (int depth = 0; end < tokens.size() && (depth > 0 || !tokens[end].is(Comma, RBrace)); ++end)
      depth += tokens[end].opens() - tokens[end].closes();
    if (end + 1 >= tokens.size())
      break;
    Range whole{tokens[first].begin, tokens[end - 1].end()};
    Range value{end > first + 2 ? tokens[first + 2].begin : whole.end, whole.end};
    // A number keeps its type.
    if (end > first + 3 && tokens[end - 2].is(Colon))
      value.end = tokens[end - 3].end();
    bool isOnly = tokens[first - 1].is(LBrace) && tokens[end].is(RBrace);
    Range removal = tokens[first - 1].is(Comma) ? Range{tokens[first - 1].begin, whole.end}
                    : !isOnly                   ? Range{whole.begin, tokens[end + 1].begin}
                    : tokens[first - 2].is(Less)
                        ? whole
                        : Range{tokens[first - 2].end(), tokens[end].end()};
    return WrittenAttribute{whole, value, removal};
  }
  return std::nullopt;
}

} // namespace

std::optional<WrittenAttribute> findAttribute(const Snapshot &snapshot, const Item &op,
                                              StringRef name) {
  std::vector<Token> tokens = ownTokens(snapshot.text(), op);
  if (std::optional<WrittenAttribute> found = findInDictionary(tokens, name))
    return found;
  if (const schema::Definition *entry = snapshot.definitionOf(op); entry && !op.generic) {
    formats::FormatMatch match(snapshot.schema(), *entry, op, tokens);
    for (const formats::FormatMatch::Span &span : match.spans)
      if (span.kind == schema::Element::Attribute && span.field && span.field->name == name)
        return WrittenAttribute{span.range, span.range};
  }
  return std::nullopt;
}

} // namespace mlird::features
