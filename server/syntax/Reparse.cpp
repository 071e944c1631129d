#include "syntax/Reparse.h"

#include "syntax/Parser.h"

namespace mlird::syntax {
namespace {

bool lacksBrace(const Item &item) {
  return item.unclosedBrace || llvm::any_of(item.regions, [](auto &region) {
           return !region->closed || !region->opened;
         });
}

class Reparser {
public:
  Reparser(const Text &text, Names &names, Chunk &chunk, Damage damage)
      : text(text), names(names), chunk(chunk), damage(damage),
        limit(chunk.root.range().end + damage.shift) {}

  std::optional<Change> tryIn(Region &region) {
    if (region.depth > 0 && !isStillARegion(region))
      return std::nullopt;

    // Where an item starts depends on the rest of its line.
    Offset from = std::max(text.lineAround(damage.range.begin).begin, region.inside().begin);
    Change change;
    change.region = &region;
    Start start = Start::Yes;
    for (change.after = region.itemBefore(from); change.after;
         change.after = change.after->previous)
      if (change.after->range().end < from && (start = startAfter(*change.after)) != Start::No)
        break;

    Parser parser = parserAt(change.after ? change.after->range().end : region.inside().begin);
    auto findReusable = [&](Offset offset) { return reusableAt(region, offset); };
    parser.findReusable = findReusable;
    Item *candidate = change.after ? change.after->next : region.first();
    Offset newEnd = region.inside().end + damage.shift;
    auto meetsOldItem = [&](const Token &token, bool doubtful) {
      while (candidate && (candidate->begin() < damage.range.end ||
                           candidate->begin() + damage.shift < token.begin))
        candidate = candidate->next;
      if (candidate && candidate->begin() + damage.shift == token.begin &&
          candidate->indent == token.indent && candidate->doubtful == doubtful)
        change.before = candidate;
      return change.before || token.begin > newEnd;
    };
    auto items = parser.parseItems(region, change.after && start == Start::Doubtful, meetsOldItem);
    bool meetsOldEnd = parser.current().begin == newEnd && parser.current().is(TokenKind::RBrace);
    if (!change.before && region.depth > 0 && !meetsOldEnd)
      return std::nullopt;

    for (const Parser::Reuse &reuse : parser.reused)
      moveRegion(reuse);
    change.reusedRegions = parser.reused.size();
    change.removed = region.splice(change.after, change.before, std::move(items), damage.shift);
    region.grow(damage.shift);
    return change;
  }

private:
  Parser parserAt(Offset offset) const { return {text, {offset, limit}, names, chunk.repairs}; }

  Start startAfter(const Item &item) const {
    // Where a brace is missing, what it opens depends on the two tokens after it, whoever has them.
    if (lacksBrace(item) || (item.previous && lacksBrace(*item.previous)))
      return Start::No;
    return parserAt(item.range().end).startsAfter(item, *item.region());
  }

  bool isStillARegion(const Region &region) const {
    if (!region.opened || !region.closed || !region.inside().covers(damage.range))
      return false;
    // A quote typed after the brace may pair with one before it.
    Range line = text.lineAround(region.begin());
    if (damage.range.begin <= line.end && text.view({line.begin, region.begin()}).contains('"'))
      return false;
    Lexer lexer(text, {region.begin(), limit});
    Token brace = lexer.next();
    return brace.is(TokenKind::LBrace) && opensRegion({brace, lexer, names, region.dialect}) &&
           (!region.needsBody || startsBody(lexer));
  }

  /// The old region, inside `outer` and clear of the damage, whose `{` is now at `offset`.
  Region *reusableAt(const Region &outer, Offset offset) const {
    if (offset >= damage.range.end + damage.shift)
      offset -= damage.shift;
    else if (offset >= damage.range.begin)
      return nullptr;
    for (const Region *region = &outer; region;) {
      Item *item = region->itemBefore(offset);
      if (!item)
        return nullptr;
      auto *found =
          llvm::find_if(item->regions, [&](auto &r) { return r->range().contains(offset); });
      region = found == item->regions.end() ? nullptr : found->get();
      if (region && region->begin() == offset && region->opened) {
        Range range = region->range();
        bool clear = range.begin >= damage.range.end ||
                     (range.end <= damage.range.begin && !mayPairQuotes(range.end));
        return clear && region->closed ? found->get() : nullptr;
      }
    }
    return nullptr;
  }

  bool mayPairQuotes(Offset end) const {
    Range line = text.lineAround(end);
    return damage.range.begin <= line.end && text.view({line.begin, end}).contains('"');
  }

  static void moveRegion(const Parser::Reuse &reuse) {
    auto &from = *llvm::find_if(reuse.old->owner->regions,
                                [&](auto &region) { return region.get() == reuse.old; });
    std::unique_ptr<Region> &to = reuse.owner->regions[reuse.index];
    from->owner = reuse.owner;
    from->offset = to->offset;
    from->needsBody = to->needsBody;
    to = std::move(from);
  }

  const Text &text;
  Names &names;
  Chunk &chunk;
  Damage damage;
  Offset limit;
};

} // namespace

Change reparse(const Text &text, Names &names, Chunk &chunk, Region &region, Damage damage) {
  Reparser reparser(text, names, chunk, damage);
  for (Region *around = &region;; around = around->owner->region())
    if (std::optional<Change> change = reparser.tryIn(*around))
      return std::move(*change);
}

} // namespace mlird::syntax
