#include "engine/analysis/report/LostBraces.h"

namespace mlird::engine {
namespace {

bool hasUnclosedRegion(const Item *item) {
  return item && llvm::any_of(item->regions, [](const auto &region) { return !region->closed; });
}

/// After a lost `}`, the op's next region (`else {` or `, {`) is read as a part of the one before.
/// Whether an item is such an op, or inside one.
bool isInMergedRegions(const ChunkState &state, const Item &item) {
  return llvm::any_of(state.chunk.repairs, [&](const syntax::Repair &repair) {
    const Item *rest = state.tree.itemAt(repair.offset);
    if (!hasUnclosedRegion(rest) || !rest->parent()->name || rest->parent()->symbol() ||
        rest->parent()->traits().symbolTable || !rest->parent()->range().covers(item.range()))
      return false;
    return !rest->opName().contains('.') || rest->traits().terminator ||
           (rest->generic && rest->parent()->generic);
  });
}

} // namespace

// What stood after a lost `}`, such as `-> f32`, is missing from its op, and is read as the end of
// the region's last item or as the next one.
bool followsFromLostBrace(const ChunkState &state, const Item &item, const Finding &finding) {
  if (state.chunk.repairs.empty() || finding.code == Code::UnbalancedBrace)
    return false;
  if ((hasUnclosedRegion(&item) && !item.symbol()) || isInMergedRegions(state, item))
    return true;
  if (finding.stage != Finding::Parser)
    return false;
  const Text &text = state.tree.text();
  bool endsUnclosed = !item.next && hasUnclosedRegion(item.parent()) && item.region()->depth > 0;
  bool mayHoldTheRest = item.indent == syntax::Token::midLine ||
                        text.lineOf(item.ownRanges().back().begin) < text.lineOf(item.range().end);
  return (endsUnclosed && mayHoldTheRest) ||
         (hasUnclosedRegion(item.previous) && !item.traits().known);
}

} // namespace mlird::engine
