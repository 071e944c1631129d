#include "features/Folding.h"

namespace mlird::features {
namespace {

/// A constant this long is worth folding even on one line, where the editor can.
constexpr Offset hugeConstantBytes = 1000;

class Folder {
public:
  explicit Folder(const Text &text) : text(text) {}

  /// Folds between a pair of brackets, keeping a closer that starts its line in view.
  void addInside(Range inside, bool mayBeOneLine = false) {
    uint32_t last = text.lineOf(inside.end);
    Offset lineBegin = text.lineRange(last).begin;
    if (lineBegin > inside.begin && inside.end - lineBegin == text.indentAt(inside.end).size())
      inside.end = std::max(inside.begin, text.lineRange(last - 1).end);
    if (spansLines(inside) || (mayBeOneLine && inside.size() > hugeConstantBytes))
      folds.push_back({inside});
  }

  void addLines(Range range, Fold::Kind kind) {
    if (spansLines(range))
      folds.push_back({{text.lineAround(range.begin).end, range.end}, kind});
  }

  void addBrackets(Range own) {
    if (own.size() <= hugeConstantBytes && !spansLines(own))
      return;
    syntax::Lexer lexer(text, own);
    int depth = 0;
    Offset begin = 0;
    for (Token token = lexer.next(); !token.is(TokenKind::End); token = lexer.next()) {
      if (token.opens() && depth++ == 0)
        begin = token.end();
      else if (token.closes() && depth > 0 && --depth == 0)
        addInside({begin, token.begin}, /*mayBeOneLine=*/true);
    }
  }

  void addComments(Range gap) {
    syntax::Lexer lexer(text, gap);
    std::optional<Range> run;
    for (Token token = lexer.nextOrComment();; token = lexer.nextOrComment()) {
      bool isComment = token.is(TokenKind::Comment) && token.startsLine();
      if (run && isComment && text.lineOf(token.begin) == text.lineOf(run->end) + 1) {
        run->end = token.end();
        continue;
      }
      if (run)
        addLines(*run, Fold::Comment);
      run = isComment ? std::optional(token.range()) : std::nullopt;
      if (token.is(TokenKind::End))
        return;
    }
  }

  void addRegion(const syntax::Region &region) {
    Offset gap = region.inside().begin;
    Offset firstAlias = 0;
    for (const Item *item = region.first(); item; item = item->next) {
      Range range = item->range();
      if (range.begin - gap > item->indent + 2U)
        addComments({gap, range.begin});
      gap = range.end;
      addItem(*item);
      if (item->kind != ItemKind::Alias)
        continue;
      if (!item->previous || item->previous->kind != ItemKind::Alias)
        firstAlias = range.begin;
      if ((!item->next || item->next->kind != ItemKind::Alias) && firstAlias != range.begin)
        addLines({firstAlias, range.end}, Fold::Code);
    }
    addComments({gap, region.inside().end});
  }

  void addItem(const Item &item) {
    if (item.kind == ItemKind::Metadata)
      return addLines(item.range(), Fold::Code);
    for (Range own : item.ownRanges())
      addBrackets(own);
    for (const auto &inner : item.regions) {
      addInside(inner->inside());
      addRegion(*inner);
    }
  }

  std::vector<Fold> folds;

private:
  bool spansLines(Range range) const { return text.lineOf(range.begin) != text.lineOf(range.end); }

  const Text &text;
};

} // namespace

std::vector<Fold> foldingRanges(const Snapshot &snapshot) {
  Folder folder(snapshot.text());
  for (const auto &chunk : snapshot.tree().chunks()) {
    if (const Item *last = chunk->region().last(); last && snapshot.tree().chunks().size() > 1)
      folder.addLines({chunk->root.begin(), last->range().end}, Fold::Chunk);
    folder.addRegion(chunk->region());
  }
  std::ranges::stable_sort(folder.folds, {}, [](const Fold &fold) { return fold.range.begin; });
  return std::move(folder.folds);
}

} // namespace mlird::features
