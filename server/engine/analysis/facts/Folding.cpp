#include "engine/analysis/facts/Folding.h"

#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace mlird::engine {

mlir::Attribute foldResult(mlir::OpResult result,
                           llvm::function_ref<mlir::Attribute(mlir::Value)> constantOf) {
  mlir::Operation *op = result.getOwner();
  auto operands = llvm::map_to_vector(op->getOperands(), constantOf);
  // A folder may change its op.
  mlir::OwningOpRef<mlir::Operation *> copy = op->clone();
  llvm::SmallVector<mlir::OpFoldResult> results;
  if (mlir::failed(copy.get()->fold(operands, results)) || results.empty())
    return nullptr;
  mlir::OpFoldResult folded = results[result.getResultNumber()];
  auto same = llvm::dyn_cast<mlir::Value>(folded);
  if (!same)
    return llvm::cast<mlir::Attribute>(folded);
  return same.getDefiningOp() == *copy ? nullptr : constantOf(same);
}

} // namespace mlird::engine
