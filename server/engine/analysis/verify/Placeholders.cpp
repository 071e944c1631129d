#include "engine/analysis/verify/Placeholders.h"

#include "engine/analysis/verify/Rules.h"

namespace mlird::engine {
namespace {

mlir::Operation *placeholderOf(const LooseUse &use) { return use.operand->get().getDefiningOp(); }

} // namespace

PlaceholdersInPlace::PlaceholdersInPlace(mlir::Operation &op) {
  moveThoseOf(*nodeOf(&op));
  for (mlir::Region &region : op.getRegions())
    for (mlir::Block &block : region)
      if (const Node *last = lastWrittenNode(block))
        moveThoseOf(*last);
}

PlaceholdersInPlace::~PlaceholdersInPlace() {
  for (const LooseUse *use : moved)
    placeholderOf(*use)->moveBefore(&use->holder->front(), use->holder->front().end());
}

void PlaceholdersInPlace::moveThoseOf(const Node &user) {
  for (const LooseUse &use : user.read().looseUses) {
    Occurrence definition = syntax::findValue(use.name, user.item, findArgument);
    if (!definition || definition.ref->kind != RefKind::Result)
      continue;
    const Node &definer = *nodeOf(*definition.item);
    if (definer.state == Node::StandIn && !definer.ops.empty() && definer.ops.front()->getBlock()) {
      placeholderOf(use)->moveBefore(definer.ops.front());
      moved.push_back(&use);
    }
  }
}

} // namespace mlird::engine
