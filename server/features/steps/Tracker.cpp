#include "features/steps/Tracker.h"

#include "llvm/Support/xxhash.h"

namespace mlird::features {
namespace {

/// A copy of `unit` in which each part is replaced by the loose unit of its name, which is taken.
Unit::Ptr withKnownParts(const Unit &unit, std::vector<Unit::Ptr> &loose, bool &isPartial) {
  auto copy = std::make_shared<Unit>(unit);
  for (Unit::Ptr &child : copy->children) {
    auto known = std::ranges::find(loose, child->name, &Unit::name);
    if (known != loose.end()) {
      child = *known;
      loose.erase(known);
    } else {
      isPartial = true;
      child = withKnownParts(*child, loose, isPartial);
    }
  }
  return copy;
}

/// From 0 to 1: how much two modules agree on what is in them.
double shareOfChildren(const Unit &first, const Unit &second) {
  auto pairs = pairChildren(&first, &second);
  auto shared = llvm::count_if(pairs, [](auto pair) { return pair.first && pair.second; });
  return pairs.empty() ? 0 : static_cast<double>(shared) / static_cast<double>(pairs.size());
}

} // namespace

void Tracker::findNamed(const Unit &unit, StringRef name, Place &place,
                        std::vector<Place> &found) const {
  for (auto [index, child] : llvm::enumerate(unit.children)) {
    place.push_back(index);
    if (child->name == name)
      found.push_back(place);
    findNamed(*child, name, place, found);
    place.pop_back();
  }
}

const Unit &Tracker::unitAt(const Place &place) const {
  const Unit *unit = state.get();
  for (size_t index : place)
    unit = unit->children[index].get();
  return *unit;
}

const std::vector<uint64_t> &Tracker::linesOf(const Unit &unit) {
  auto [known, isNew] = lines.try_emplace(unit.range.begin);
  std::vector<uint64_t> &hashes = known->second;
  if (isNew) {
    for (uint32_t line = text.lineOf(unit.range.begin); line <= text.lineOf(unit.range.end); ++line)
      hashes.push_back(llvm::xxh3_64bits(text.view(text.lineRange(line)).trim()));
    llvm::sort(hashes);
    hashes.erase(llvm::unique(hashes), hashes.end());
  }
  return hashes;
}

/// A header does not say which of two `@kernel`s it is about. The text mostly does; else the order,
/// since a function gets all its passes before the next one gets any.
Tracker::Place Tracker::choose(std::vector<Place> places, const Unit &dumped, StringRef pass) {
  if (places.size() == 1)
    return places.front();
  if (backwards)
    std::ranges::reverse(places);
  const std::vector<uint64_t> &own = linesOf(dumped);
  return std::ranges::max(places, {}, [&](const Place &place) {
    const std::vector<uint64_t> &other = linesOf(unitAt(place));
    auto shared = static_cast<double>(
        llvm::count_if(own, [&](uint64_t line) { return llvm::binary_search(other, line); }));
    return shared / static_cast<double>(std::max(own.size(), other.size())) +
           2 * shareOfChildren(dumped, unitAt(place)) + (passes[place].contains(pass) ? 0 : 0.5) +
           (place == last ? 0.25 : 0);
  });
}

/// For a unit that has not been seen. If it is a module, the functions so far were its own.
Tracker::Sighting Tracker::adopt(const Unit::Ptr &dumped, StringRef pass) {
  Sighting sighting{.path = pathOf(*dumped, "")};
  std::vector<Unit::Ptr> &loose = state->children;
  size_t before = loose.size();
  Unit::Ptr known = withKnownParts(*dumped, loose, sighting.isPartial);
  bool isOutermost = !dumped->name.starts_with('@');
  if (loose.size() < before || (isOutermost && before > 0)) {
    if (isOutermost)
      llvm::append_range(known->children, std::exchange(loose, {}));
    sighting.known = known;
    passes.clear();
  }
  loose.push_back(dumped);
  passes[last = {loose.size() - 1}] = {pass};
  return sighting;
}

Tracker::Sighting Tracker::see(const Unit::Ptr &dumped, StringRef pass) {
  std::vector<Place> places;
  Place place;
  findNamed(*state, dumped->name, place, places);
  // A function that has had only this pass, and had another signature then, is a different one of
  // the same name, in a module that has not been dumped yet.
  auto headerOf = [&](const Unit &unit) {
    return text.view(text.lineAround(unit.range.begin)).trim();
  };
  llvm::erase_if(places, [&](const Place &each) {
    return each.size() == 1 && dumped->name.starts_with('@') && passes[each].contains(pass) &&
           headerOf(unitAt(each)) != headerOf(*dumped) && passes[each].size() == 1;
  });
  if (places.empty())
    return adopt(dumped, pass);
  last = choose(std::move(places), *dumped, pass);
  if (!dumped->children.empty())
    std::erase_if(passes, [&](const auto &each) {
      return each.first.size() > last.size() &&
             ArrayRef(each.first).take_front(last.size()) == ArrayRef(last);
    });
  passes[last].insert(pass);

  Sighting sighting;
  Unit::Ptr *slot = &state;
  for (size_t index : last) {
    // Earlier steps may hold it.
    if (slot->use_count() > 1)
      *slot = std::make_shared<Unit>(**slot);
    slot = &(*slot)->children[index];
    sighting.path = pathOf(**slot, sighting.path);
  }
  sighting.known = std::exchange(*slot, dumped);
  return sighting;
}

} // namespace mlird::features
