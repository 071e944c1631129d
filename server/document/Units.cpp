#include "document/Units.h"

namespace mlird {

static bool holdsUnits(const Item &item) {
  return (item.kind == ItemKind::Root || item.traits().symbolTable) && item.regions.size() == 1;
}

void addUnits(const syntax::Region &region, ArrayRef<Range> due, std::vector<Unit> &units) {
  auto isDue = [&](Range range) {
    return llvm::any_of(due, [&](Range each) { return each.touches(range); });
  };
  Unit loose;
  for (Item *item = region.first(); item; item = item->next) {
    if (item->kind != ItemKind::Op)
      continue;
    if (!item->symbol() && !item->traits().isolated && !holdsUnits(*item)) {
      loose.range = loose.ops.empty() ? item->range() : loose.range.joinedWith(item->range());
      loose.ops.push_back(item);
    } else if (isDue(item->range())) {
      holdsUnits(*item) ? addUnits(*item->regions.front(), due, units)
                        : units.push_back({item->range(), {item}});
    }
  }
  if (!loose.ops.empty() && isDue(loose.range))
    units.push_back(std::move(loose));
}

bool touchesShared(const syntax::Tree &tree, Range range) {
  bool touches = false;
  tree.walk(range, [&](const Item &item) {
    touches |= item.kind == ItemKind::Alias || item.kind == ItemKind::Metadata ||
               (holdsUnits(item) && item.ownRanges().front().touches(range));
    return holdsUnits(item);
  });
  return touches;
}

void addRange(std::vector<Range> &ranges, Range range) {
  constexpr size_t maxDueRanges = 64;
  if (!ranges.empty() && (ranges.back().touches(range) || ranges.size() >= maxDueRanges))
    ranges.back() = ranges.back().joinedWith(range);
  else
    ranges.push_back(range);
}

} // namespace mlird
