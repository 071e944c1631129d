#include "features/CallHierarchy.h"

#include "llvm/ADT/MapVector.h"

namespace mlird::features {
namespace {

using Places = llvm::MapVector<const Item *, std::vector<Range>>;

Item *enclosingSymbol(Item *item) {
  while (item && !item->symbol())
    item = item->parent();
  return item;
}

Item *symbolAt(const Snapshot &snapshot, Offset offset) {
  Occurrence named = syntax::resolve(syntax::occurrenceAt(snapshot.tree(), offset));
  return named && named.ref->isSymbol() ? named.item
                                        : enclosingSymbol(snapshot.tree().itemAt(offset));
}

std::vector<Calls> describe(const Snapshot &snapshot, const Places &places) {
  std::vector<Calls> calls;
  for (const auto &[item, ranges] : places)
    calls.push_back({describeSymbol(snapshot, *item), ranges});
  return calls;
}

} // namespace

std::optional<Symbol> callableAt(const Snapshot &snapshot, Offset offset) {
  const Item *item = symbolAt(snapshot, offset);
  return item ? std::optional(describeSymbol(snapshot, *item)) : std::nullopt;
}

std::vector<Calls> incomingCalls(const Snapshot &snapshot, Offset offset) {
  Places places;
  if (Item *callee = symbolAt(snapshot, offset))
    for (Occurrence use : syntax::findOccurrences({callee, callee->symbol()}))
      if (const Item *caller = enclosingSymbol(use.item);
          caller && use.ref->kind != RefKind::SymbolDefinition)
        places[caller].push_back(use.range());
  return describe(snapshot, places);
}

std::vector<Calls> outgoingCalls(const Snapshot &snapshot, Offset offset) {
  Places places;
  if (const Item *caller = symbolAt(snapshot, offset))
    caller->walk([&](Item &item) {
      for (const Ref &ref : item.refs) {
        Occurrence callee = ref.isSymbol() ? syntax::resolve({&item, &ref}) : Occurrence();
        if (callee && callee.ref != &ref &&
            describeSymbol(snapshot, *callee.item).kind == SymbolKind::Function)
          places[callee.item].push_back(item.rangeOf(ref));
      }
      return true;
    });
  return describe(snapshot, places);
}

} // namespace mlird::features
