#include "features/run/CompareFunctions.h"

#include "document/Slice.h"

namespace mlird::features {
namespace {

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

/// Nothing if it needs a symbol that has errors.
std::optional<engine::Piece> pieceOf(const Document &document, Item &function) {
  Slice slice = sliceAround(document.snapshot(), function, document.verdict().problems);
  if (!slice.omitted.empty())
    return std::nullopt;
  return engine::Piece{.text = slice.excerpt.str(),
                       .focus = slice.excerpt.fromSource(function.nameRange().begin)};
}

} // namespace

Task<std::vector<Compared>> compareFunctions(const Document &before, const Document &after,
                                             uint32_t seconds) {
  std::vector<Compared> list;
  std::vector<Item *> others = functionsOf(after.snapshot());
  for (Item *function : functionsOf(before.snapshot())) {
    Compared &compared = list.emplace_back(function->symbol()->str().str());
    // Chunks and modules may each have a function of this name, so they pair in their order.
    auto other = llvm::find_if(
        others, [&](const Item *each) { return each->symbol()->str() == compared.function; });
    if (other == others.end()) {
      compared.comparison.detail = "the second file has no such function";
      continue;
    }
    std::optional<engine::Piece> old = pieceOf(before, *function), now = pieceOf(after, **other);
    others.erase(other);
    if (!old || !now) {
      compared.comparison.detail = "it needs a symbol that has errors";
      continue;
    }
    engine::CompareFunctions request{*old, *now, seconds};
    // The solver does not always keep to its time.
    worker::Result<engine::Comparison> result = co_await before.snapshot().project()->startJob(
        before.toolkit.pool, request, std::chrono::seconds(2 * seconds + 5));
    compared.comparison =
        result ? std::move(*result)
               : engine::Comparison{.detail = "the comparison " + result.failure().what};
  }
  co_return list;
}

} // namespace mlird::features
