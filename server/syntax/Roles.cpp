#include "syntax/Roles.h"

#include "syntax/Boundaries.h"

namespace mlird::syntax {

/// Of an unknown op there is only its shape, and the custom of naming ops for what they declare.
bool definesSymbol(StringRef name, OpTraits traits, bool hasResults, bool hasRegions) {
  if (traits.known)
    return traits.definesSymbol;
  auto declares = [&](StringRef noun) { return name.ends_with(noun); };
  return !hasResults && !name.contains("launch") &&
         (hasRegions ||
          llvm::any_of(ArrayRef<StringRef>{"func", "global", "module", "extern", "export"},
                       declares));
}

void assignRoles(Item &item, ArrayRef<uint32_t> assigned, ArrayRef<uint32_t> typed,
                 std::optional<Offset> knownSymbol) {
  auto bind = [&](ArrayRef<uint32_t> indices) {
    for (uint32_t index : indices)
      if (index < item.refs.size() && item.refs[index].kind == RefKind::Value)
        item.refs[index].kind = RefKind::Argument;
  };
  if (item.kind == ItemKind::Label) {
    for (Ref &ref : item.refs)
      ref.kind = ref.kind == RefKind::Value ? RefKind::Argument : ref.kind;
  }
  if (item.kind != ItemKind::Op || item.generic)
    return;

  if (!item.regions.empty())
    bind(assigned);
  auto *symbol = llvm::find_if(item.refs, [&](const Ref &ref) {
    return ref.kind == RefKind::Symbol &&
           (knownSymbol ? item.rangeOf(ref).begin == *knownSymbol : !ref.parenthesized);
  });
  if (symbol == item.refs.end() && item.traits().definesSymbol)
    symbol = llvm::find_if(item.refs, [](const Ref &ref) { return ref.kind == RefKind::Symbol; });
  // `@a::@b` is always a use.
  if (symbol == item.refs.end() ||
      (symbol + 1 != item.refs.end() && symbol[1].kind == RefKind::NestedSymbol))
    return;
  if (!definesSymbol(item.opName(), item.traits(), !item.results().empty(),
                     !item.regions.empty())) {
    symbol->mayDefine = !item.traits().known && item.results().empty();
    return;
  }
  symbol->kind = RefKind::SymbolDefinition;
  // In `acme.run @f(%a : i32) {`, only the scopes can tell whether %a is new.
  if (item.traits().known || item.regions.empty() || definitionKind(item.name) != Definition::None)
    bind(typed);
}

StringRef innerDialect(const Item &op, const Region &outer) {
  auto [dialect, rest] = op.opName().split('.');
  return rest.empty() ? outer.dialect : dialect;
}

} // namespace mlird::syntax
