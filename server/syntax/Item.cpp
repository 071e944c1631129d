#include "syntax/Item.h"

namespace mlird::syntax {
namespace {

constexpr size_t runLength = 128;

/// A region this long is indexed at once, so that no request waits for it.
constexpr size_t eagerIndexItems = 2048;

bool isIndexed(const Item &item, const Ref &ref) {
  using enum RefKind;
  return ref.mayDefine || ref.kind == Result || ref.kind == BlockDefinition ||
         ref.kind == SymbolDefinition || ref.kind == AliasDefinition ||
         (ref.kind == Argument && item.kind == ItemKind::Label);
}

} // namespace

llvm::SmallVector<Range, 2> Item::ownRanges() const {
  llvm::SmallVector<Range, 2> ranges{range()};
  for (const auto &region : regions) {
    Range inside = region->inside();
    Offset end = std::exchange(ranges.back().end, inside.begin);
    ranges.push_back({inside.end, end});
  }
  return ranges;
}

bool Item::isInside(const Region &outer) const {
  for (const Item *item = this; item; item = item->parent())
    if (item->region() == &outer)
      return true;
  return false;
}

const Ref *Item::firstRef(RefKind wanted) const {
  auto found = llvm::find_if(refs, [&](const Ref &ref) { return ref.kind == wanted; });
  return found == refs.end() ? nullptr : found;
}

ArrayRef<Ref> Item::results() const {
  return ArrayRef(refs).take_while([](const Ref &ref) { return ref.kind == RefKind::Result; });
}

void Item::walk(llvm::function_ref<bool(Item &)> visit) const {
  if (!visit(const_cast<Item &>(*this)))
    return;
  for (const auto &region : regions)
    if (region) // A removed item may have given a region to its replacement.
      for (Item *item = region->first(); item; item = item->next)
        item->walk(visit);
}

Item *Region::itemBefore(Offset position) const {
  Offset start = begin();
  if (position < start)
    return nullptr;
  auto run = std::ranges::upper_bound(runs, position - start, {}, &Run::offset);
  if (run == runs.begin())
    return nullptr;
  const Run &found = **std::prev(run);
  auto item =
      std::ranges::upper_bound(found.items, position - start - found.offset, {}, &Item::offset);
  return std::prev(item)->get();
}

void Region::walk(Range range, llvm::function_ref<bool(Item &)> visit) const {
  Item *item = itemBefore(range.begin);
  for (item = item ? item : first(); item; item = item->next) {
    Range covered = item->range();
    if (covered.begin > range.end)
      return;
    if (covered.touches(range) && visit(*item))
      for (const auto &region : item->regions)
        region->walk(range, visit);
  }
}

const Region::Index &Region::index() const {
  if (!cachedIndex) {
    cachedIndex = std::make_unique<Index>();
    if (runs.size() > 1)
      cachedIndex->definitions.reserve(runs.size() * runLength);
    for (Item *item = first(); item; item = item->next)
      addToIndex(*item);
  }
  return *cachedIndex;
}

void Region::addToIndex(Item &item) const {
  if (!item.regions.empty())
    cachedIndex->nesting.insert(&item);
  for (const Ref &ref : item.refs) {
    if (!isIndexed(item, ref))
      continue;
    llvm::TinyPtrVector<Item *> &items = cachedIndex->tableFor(ref)[ref.name];
    auto place =
        llvm::partition_point(items, [&](Item *other) { return other->begin() < item.begin(); });
    if (place == items.end() || *place != &item)
      items.insert(place, &item);
  }
}

void Region::removeFromIndex(Item &item) {
  cachedIndex->nesting.erase(&item);
  for (const Ref &ref : item.refs) {
    ItemsByName &table = cachedIndex->tableFor(ref);
    auto found = table.find(ref.name);
    if (found == table.end())
      continue;
    if (auto *place = llvm::find(found->second, &item); place != found->second.end())
      found->second.erase(place);
    if (found->second.empty())
      table.erase(found);
  }
}

ArrayRef<Item *> Region::definitionsOf(Name name) const {
  auto found = index().definitions.find(name);
  return found == index().definitions.end() ? ArrayRef<Item *>() : ArrayRef<Item *>(found->second);
}

ArrayRef<Item *> Region::possibleDefinitionsOf(Name name) const {
  auto found = index().possible.find(name);
  return found == index().possible.end() ? ArrayRef<Item *>() : ArrayRef<Item *>(found->second);
}

size_t Region::positionOf(const Run &run) const {
  return std::ranges::lower_bound(runs, run.offset, {}, &Run::offset) - runs.begin();
}

void Region::insertRuns(size_t position, std::vector<std::unique_ptr<Item>> items, Offset start) {
  Item *previous = position == 0 ? nullptr : runs[position - 1]->items.back().get();
  Item *next = position == runs.size() ? nullptr : runs[position]->items.front().get();
  size_t count = llvm::divideCeil(items.size(), runLength);
  size_t length = count == 0 ? 0 : llvm::divideCeil(items.size(), count);
  std::vector<std::unique_ptr<Run>> fresh;
  for (auto &item : items) {
    if (fresh.empty() || fresh.back()->items.size() == length) {
      fresh.emplace_back(new Run{this, item->offset - start, {}});
      fresh.back()->items.reserve(length);
    }
    item->run = fresh.back().get();
    item->offset -= start + item->run->offset;
    item->previous = previous;
    if (previous)
      previous->next = item.get();
    previous = item.get();
    fresh.back()->items.push_back(std::move(item));
  }
  if (previous)
    previous->next = next;
  if (next)
    next->previous = previous;
  runs.insert(runs.begin() + position, std::make_move_iterator(fresh.begin()),
              std::make_move_iterator(fresh.end()));
}

void Region::fill(std::vector<std::unique_ptr<Item>> items, Offset start) {
  size_t count = items.size();
  insertRuns(0, std::move(items), start);
  if (count >= eagerIndexItems)
    index();
}

std::vector<std::unique_ptr<Item>>
Region::splice(Item *after, Item *before, std::vector<std::unique_ptr<Item>> items, Offset shift) {
  Offset start = begin();
  size_t firstRun = after ? positionOf(*after->run) : 0;
  size_t endRun = before ? positionOf(*before->run) + 1 : runs.size();
  llvm::SmallVector<Item *> inserted;
  for (auto &item : items)
    inserted.push_back(item.get());

  std::vector<std::unique_ptr<Item>> kept, removed, following;
  auto *destination = after ? &kept : &removed;
  for (size_t position = firstRun; position < endRun; ++position) {
    for (auto &item : runs[position]->items) {
      if (item.get() == before)
        destination = &following;
      item->offset += start + item->run->offset + (destination == &following ? shift : 0);
      item->run = nullptr;
      bool isLastKept = item.get() == after;
      destination->push_back(std::move(item));
      if (isLastKept)
        destination = &removed;
    }
  }
  runs.erase(runs.begin() + firstRun, runs.begin() + endRun);
  for (auto &run : llvm::drop_begin(runs, firstRun))
    run->offset += shift;
  std::ranges::move(items, std::back_inserter(kept));
  std::ranges::move(following, std::back_inserter(kept));
  insertRuns(firstRun, std::move(kept), start);

  if (cachedIndex) {
    for (auto &item : removed)
      removeFromIndex(*item);
    for (Item *item : inserted)
      addToIndex(*item);
  }
  return removed;
}

void Region::grow(Offset shift) {
  for (Region *region = this; region; region = region->owner->region()) {
    Item &item = *region->owner;
    for (Ref &ref : item.refs)
      ref.offset += ref.offset > region->offset ? shift : 0;
    for (auto &other : item.regions)
      other->offset += other->offset > region->offset ? shift : 0;
    item.unclosedBrace += item.unclosedBrace > region->offset ? shift : 0;
    region->length += shift;
    item.length += shift;
    if (!item.run)
      return;
    for (Item *later = item.next; later && later->run == item.run; later = later->next)
      later->offset += shift;
    Region &outer = *item.region();
    for (auto &run : llvm::drop_begin(outer.runs, outer.positionOf(*item.run) + 1))
      run->offset += shift;
  }
}

} // namespace mlird::syntax
