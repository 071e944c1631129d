#include "engine/review/Poison.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/SetVector.h"

namespace mlird::engine {
namespace {

using mlir::Operation;
using mlir::Value;

bool mayBeDiscarded(Operation &op, unsigned depth = 0) {
  constexpr unsigned maxDepth = 4;
  return llvm::all_of(op.getUsers(), [&](Operation *user) {
    return llvm::isa<mlir::SelectLikeOpInterface>(user) ||
           (depth < maxDepth && user->hasTrait<mlir::OpTrait::Elementwise>() &&
            mayBeDiscarded(*user, depth + 1));
  });
}

/// The uses in a value's own block that poison in it spreads to.
llvm::SmallVector<mlir::OpOperand *> poisonedUses(Value value) {
  llvm::SmallVector<mlir::OpOperand *> uses;
  llvm::SmallSetVector<Value, 8> poisoned;
  poisoned.insert(value);
  for (size_t index = 0; index < poisoned.size(); ++index)
    for (mlir::OpOperand &use : Value(poisoned[index]).getUses()) {
      Operation *user = use.getOwner();
      if (user->getBlock() != value.getParentBlock())
        continue;
      uses.push_back(&use);
      if (user->hasTrait<mlir::OpTrait::Elementwise>() &&
          !llvm::isa<mlir::SelectLikeOpInterface>(user))
        poisoned.insert_range(user->getResults());
    }
  return uses;
}

/// A loop keeps the poison of one trip only if each later trip computes from it, as a sum does.
bool leavesLoopObserved(mlir::LoopLikeOpInterface loop, mlir::OpOperand &yielded) {
  for (mlir::BlockArgument carried : loop.getRegionIterArgs())
    if (loop.getTiedLoopYieldedValue(carried) == &yielded)
      return llvm::is_contained(poisonedUses(carried), &yielded) &&
             loop.getTiedLoopResult(carried) && isSurelyObserved(loop.getTiedLoopResult(carried));
  return false;
}

bool observes(mlir::OpOperand &use) {
  Operation *user = use.getOwner();
  if (!user->hasTrait<mlir::OpTrait::IsTerminator>())
    return user->getNumRegions() == 0 ? !mlir::isMemoryEffectFree(user)
                                      : llvm::isa<mlir::RegionBranchOpInterface>(user) &&
                                            !llvm::isa<mlir::LoopLikeOpInterface>(user);
  if (auto loop = llvm::dyn_cast<mlir::LoopLikeOpInterface>(user->getParentOp()))
    return leavesLoopObserved(loop, use);
  return user->getNumSuccessors() == 0 && llvm::isa<mlir::FunctionOpInterface>(user->getParentOp());
}

} // namespace

bool isWrongIfAlwaysPoison(Value value) {
  return value.use_empty() || !mayBeDiscarded(*value.getDefiningOp());
}

bool isSurelyObserved(Value value) {
  return llvm::any_of(poisonedUses(value), [](mlir::OpOperand *use) { return observes(*use); });
}

} // namespace mlird::engine
