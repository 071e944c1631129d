#include "features/Selection.h"

#include "syntax/OpText.h"

namespace mlird::features {

std::vector<Range> selectionRanges(const Snapshot &snapshot, Offset offset) {
  std::vector<Range> ranges;
  auto add = [&](Range range) {
    if (range.touches(offset) &&
        (ranges.empty() || (range.covers(ranges.back()) && range != ranges.back())))
      ranges.push_back(range);
  };
  if (Token token = syntax::tokenAt(snapshot.text(), offset); !token.is(TokenKind::End))
    add(token.range());

  const Item *item = snapshot.tree().itemAt(offset);
  std::vector<Token> tokens = item ? ownTokens(snapshot.text(), *item) : std::vector<Token>();
  std::vector<size_t> open;
  for (auto [index, token] : llvm::enumerate(tokens)) {
    if (token.opens())
      open.push_back(index);
    if (!token.closes() || open.empty())
      continue;
    size_t start = open.back();
    open.pop_back();
    if (start + 1 < index)
      add({tokens[start + 1].begin, tokens[index - 1].end()});
    // A type's or an attribute's name belongs with its brackets.
    bool named =
        token.is(TokenKind::Greater) && start > 0 && tokens[start - 1].end() == tokens[start].begin;
    add({tokens[start - named].begin, token.end()});
  }

  for (; item && item->region(); item = item->parent()) {
    const syntax::Region &region = *item->region();
    add(item->range());
    add(region.first()->range().joinedWith(region.last()->range()));
    add(region.range());
  }
  add({0, snapshot.text().size()});
  return ranges;
}

} // namespace mlird::features
