#include "engine/analysis/open/EarlyEdits.h"

#include "engine/analysis/parse/Fragment.h"

namespace mlird::engine {
namespace {

bool namesSymbol(const Item &item) { return llvm::any_of(item.refs, std::mem_fn(&Ref::isSymbol)); }

/// Also at any depth inside. A removed item has null for a region that its replacement took over.
bool holdsSymbol(const Item &item) {
  return namesSymbol(item) || llvm::any_of(item.regions, [](const auto &region) {
           const Item *inner = region ? region->first() : nullptr;
           while (inner && !holdsSymbol(*inner))
             inner = inner->next;
           return inner;
         });
}

} // namespace

bool isInBody(const Item &function, Range range) {
  return function.regions.front()->inside().covers(range);
}

llvm::SmallVector<Item *> findNeedsOfEarlyEdit(const ChunkState &state, const Edit &edit) {
  const Item *op = state.editable.empty() ? nullptr : state.tree.itemAt(edit.range.begin);
  if (!op || (op->regions.empty() && namesSymbol(*op)) ||
      (edit.text + state.tree.text().slice(edit.range)).find_first_of("@{}") != std::string::npos)
    return {};
  ArrayRef<Item *> functions = state.editable;
  const auto *edited = llvm::partition_point(
      functions, [&](const Item *each) { return each->range().end <= edit.range.begin; });
  if (edited == functions.end() || !isInBody(**edited, edit.range))
    return {};
  // The edit may rebuild the whole function, and placing its op needs those of its neighbours.
  llvm::SmallVector<Item *> needs{*edited};
  if (edited != functions.begin())
    needs.push_back(edited[-1]);
  if (edited + 1 != functions.end())
    needs.push_back(edited[1]);
  return needs;
}

bool concernsOnly(const Item &function, const syntax::Change &change, const ChunkState &state) {
  const Item *owner = change.region->owner;
  while (owner && owner != &function)
    owner = owner->parent();
  if (!owner || !state.chunk.repairs.empty() ||
      llvm::any_of(change.removed, [](const auto &item) { return holdsSymbol(*item); }))
    return false;
  for (const Item *added = change.after ? change.after->next : change.region->first();
       added != change.before; added = added->next)
    if (holdsSymbol(*added) || mayNameStruct(state.tree.text().slice(added->range())))
      return false;
  return true;
}

} // namespace mlird::engine
