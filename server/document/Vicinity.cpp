#include "document/Vicinity.h"
#include "syntax/Dumps.h"

namespace mlird {
namespace {

constexpr Offset maxBytes = 64 << 10;

/// Leaves out each region that began before the range and ends in it, with what that defines.
Range withoutEndsOfRegions(const Text &text, Range range) {
  syntax::Lexer lexer(text, range);
  unsigned depth = 0;
  for (Token token = lexer.next(); !token.is(TokenKind::End); token = lexer.next()) {
    if (token.begin < range.begin)
      continue;
    if (token.is(TokenKind::RBrace) && depth == 0)
      range.begin = text.lineAround(token.begin).end;
    else
      depth += token.is(TokenKind::LBrace) - token.is(TokenKind::RBrace);
  }
  return range;
}

} // namespace

std::shared_ptr<const Snapshot> vicinityOf(const Snapshot &whole, Offset offset) {
  const Text &text = whole.text();
  Offset end = text.lineAround(offset).end;
  Range lines =
      withoutEndsOfRegions(text, {end > maxBytes ? text.lineAround(end - maxBytes).end : 0, end});
  if (lines.begin >= offset)
    return nullptr;
  std::string padded(text.lineOf(lines.begin), '\n');
  offset += padded.size() - lines.begin;
  padded += syntax::withBlankPrefixes(text, lines,
                                      whole.isParsed() ? syntax::linePrefixOf(whole.tree()) : "");
  auto vicinity = std::make_shared<const Snapshot>(whole.project(), whole.path(), padded);

  const Item *item = vicinity->tree().itemAt(offset);
  Occurrence definition = syntax::resolve(syntax::occurrenceAt(vicinity->tree(), offset));
  // Any other name may have a nearer definition further down.
  bool isDefined = definition && definition.ref->isValue() && definition.range().begin <= offset;
  return isDefined || (item && item->traits().known && item->nameRange().touches(offset)) ? vicinity
                                                                                          : nullptr;
}

} // namespace mlird
