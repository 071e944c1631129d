#include "engine/analysis/parse/Captures.h"

namespace mlird::engine {

bool Captures::add(const syntax::Item &item) {
  using enum syntax::RefKind;
  for (const syntax::Ref &ref : item.refs) {
    if (!ref.isValue())
      continue;
    auto &[scopeEnd, openUse] = values[ref.name];
    if (ref.kind == Value) {
      if (Offset place = item.begin(); !openUse && place >= scopeEnd)
        openUse = place;
      continue;
    }
    bool isInOwnRegions = ref.kind == Argument && item.kind == syntax::ItemKind::Op;
    Range scope = isInOwnRegions ? item.range() : item.region()->range();
    if (openUse && *openUse < scope.begin)
      return true;
    openUse.reset();
    scopeEnd = std::max(scopeEnd, scope.end);
  }
  return false;
}

} // namespace mlird::engine
