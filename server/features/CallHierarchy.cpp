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

Item *symbolAt(const Document &document, Offset offset) {
  Occurrence named = syntax::resolve(syntax::occurrenceAt(document.tree(), offset));
  return named && named.ref->isSymbol() ? named.item
                                        : enclosingSymbol(document.tree().itemAt(offset));
}

std::vector<Calls> describe(const Document &document, const Places &places) {
  std::vector<Calls> calls;
  for (const auto &[item, ranges] : places)
    calls.push_back({describeSymbol(document, *item), ranges});
  return calls;
}

} // namespace

std::optional<Symbol> callableAt(const Document &document, Offset offset) {
  const Item *item = symbolAt(document, offset);
  return item ? std::optional(describeSymbol(document, *item)) : std::nullopt;
}

std::vector<Calls> incomingCalls(const Document &document, Offset offset) {
  Places places;
  if (Item *callee = symbolAt(document, offset))
    for (Occurrence use : syntax::findOccurrences({callee, callee->symbol()}))
      if (const Item *caller = enclosingSymbol(use.item);
          caller && use.ref->kind != RefKind::SymbolDefinition)
        places[caller].push_back(use.range());
  return describe(document, places);
}

std::vector<Calls> outgoingCalls(const Document &document, Offset offset) {
  Places places;
  if (const Item *caller = symbolAt(document, offset))
    caller->walk([&](Item &item) {
      for (const Ref &ref : item.refs) {
        Occurrence callee = ref.isSymbol() ? syntax::resolve({&item, &ref}) : Occurrence();
        if (callee && callee.ref != &ref &&
            describeSymbol(document, *callee.item).kind == SymbolKind::Function)
          places[callee.item].push_back(item.rangeOf(ref));
      }
      return true;
    });
  return describe(document, places);
}

} // namespace mlird::features
