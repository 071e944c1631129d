#include "features/run/CompareFunctions.h"

#include "document/Slice.h"

namespace mlird::features {
namespace {

engine::Piece pieceOf(const Snapshot &snapshot, Item &function) {
  Excerpt excerpt = sliceAround(snapshot, function, {}).excerpt;
  return {.text = excerpt.str(), .focus = excerpt.fromSource(function.nameRange().begin)};
}

} // namespace

std::vector<Item *> functionsOf(const Snapshot &snapshot) {
  std::vector<Item *> functions;
  snapshot.tree().walk([&](Item &item) {
    const schema::Definition *record =
        item.symbol() && !item.regions.empty() ? snapshot.definitionOf(item) : nullptr;
    if (record && record->hasTrait("FunctionOpInterface"))
      functions.push_back(&item);
    return item.traits().symbolTable;
  });
  return functions;
}

Task<engine::Comparison> Comparer::compare(Item &old, Item &now) const {
  engine::CompareFunctions request{pieceOf(before, old), pieceOf(after, now), seconds};
  // The solver does not always keep to its time.
  worker::Result<engine::Comparison> result =
      co_await before.project()->startJob(pool, request, std::chrono::seconds(3 * seconds + 2));
  co_return result ? std::move(*result)
                   : engine::Comparison{.detail = "the comparison " + result.failure().what};
}

Task<std::vector<Compared>>
Comparer::compareByName(std::function<bool(const Item &, const Item *)> isWanted) const {
  std::vector<Item *> olds = functionsOf(before), nows = functionsOf(after);
  llvm::StringMap<std::array<size_t, 2>> counts;
  for (auto [side, functions] : llvm::enumerate(std::array{&olds, &nows}))
    for (const Item *function : *functions)
      ++counts[function->symbol()->str()][side];
  bool haveSameChunks = before.tree().chunks().size() == after.tree().chunks().size();
  // Chunks and modules may each have a function of one name.
  auto keyOf = [&](const Snapshot &snapshot, const Item &function) {
    std::string key = function.symbol()->str().str();
    if (std::ranges::max(counts[key]) == 1)
      return key;
    for (const Item *outer = function.parent(); outer; outer = outer->parent())
      key += outer->symbol() ? outer->symbol()->str() : "";
    auto chunks = snapshot.tree().chunks();
    size_t number = llvm::partition_point(
                        chunks, [&](auto &each) { return each->root.offset <= function.begin(); }) -
                    chunks.begin();
    return haveSameChunks ? key + " " + std::to_string(number) : key;
  };
  llvm::StringMap<std::vector<Item *>> others;
  for (Item *other : llvm::reverse(nows))
    others[keyOf(after, *other)].push_back(other);
  std::vector<Compared> list;
  for (Item *function : olds) {
    std::vector<Item *> &named = others[keyOf(before, *function)];
    Item *other = named.empty() ? nullptr : named.back();
    named.resize(named.size() - (other != nullptr));
    if (isWanted && !isWanted(*function, other))
      continue;
    engine::Comparison comparison{.detail = "the second text has no such function"};
    if (other)
      comparison = co_await compare(*function, *other);
    list.push_back({function->symbol()->str().str(), std::move(comparison)});
  }
  co_return list;
}

} // namespace mlird::features
