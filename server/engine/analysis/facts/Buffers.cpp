#include "engine/analysis/facts/Buffers.h"

#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace mlird::engine {

/// The operand that an op's result is a view or a cast of; or null.
static mlir::Value viewedBy(mlir::Operation &op) {
  if (auto view = llvm::dyn_cast<mlir::ViewLikeOpInterface>(op))
    return view.getViewSource();
  bool casts = llvm::isa<mlir::CastOpInterface>(op) && op.getNumOperands() == 1 &&
               op.getNumResults() == 1 &&
               llvm::isa<mlir::BaseMemRefType>(op.getOperand(0).getType()) &&
               llvm::isa<mlir::BaseMemRefType>(op.getResult(0).getType());
  return casts ? op.getOperand(0) : nullptr;
}

mlir::Value bufferOf(mlir::Value value) {
  // In a graph region, views may go round in a circle.
  llvm::SmallPtrSet<mlir::Operation *, 4> seen;
  while (mlir::Operation *op = value.getDefiningOp()) {
    if (!viewedBy(*op) || value != op->getResult(0) || !seen.insert(op).second)
      break;
    value = viewedBy(*op);
  }
  return value;
}

std::vector<mlir::OpOperand *> usesOfBuffer(mlir::Value buffer) {
  std::vector<mlir::OpOperand *> uses;
  llvm::SmallSetVector<mlir::Value, 4> views;
  views.insert(buffer);
  for (size_t index = 0; index < views.size(); ++index)
    for (mlir::OpOperand &use : views[index].getUses())
      if (viewedBy(*use.getOwner()) == use.get() && use.getOwner()->getNumResults() > 0)
        views.insert(use.getOwner()->getResult(0));
      else
        uses.push_back(&use);
  return uses;
}

Allocation allocationOf(mlir::Value buffer) {
  auto op = buffer.getDefiningOp<mlir::MemoryEffectOpInterface>();
  auto effect = op ? op.getEffectOnValue<mlir::MemoryEffects::Allocate>(buffer) : std::nullopt;
  if (!effect || !llvm::isa<mlir::BaseMemRefType>(buffer.getType()))
    return Allocation::None;
  return llvm::isa<mlir::SideEffects::AutomaticAllocationScopeResource>(effect->getResource())
             ? Allocation::Stack
             : Allocation::Heap;
}

std::optional<uint64_t> bytesOf(mlir::ShapedType type) {
  if (!type.hasStaticShape())
    return std::nullopt;
  mlir::Type element = type.getElementType();
  uint64_t count = 1;
  for (int64_t size : type.getShape())
    count = llvm::SaturatingMultiply<uint64_t>(count, size);
  if (auto vector = llvm::dyn_cast<mlir::VectorType>(element); vector && !vector.isScalable())
    std::tie(count, element) = std::pair(count * vector.getNumElements(), vector.getElementType());
  if (auto complex = llvm::dyn_cast<mlir::ComplexType>(element))
    std::tie(count, element) = std::pair(count * 2, complex.getElementType());
  // Whether narrower elements are packed is up to the lowering, and so is the width of `index`.
  if (!element.isIntOrFloat() || element.getIntOrFloatBitWidth() % 8 != 0)
    return std::nullopt;
  return llvm::SaturatingMultiply<uint64_t>(count, element.getIntOrFloatBitWidth() / 8);
}

} // namespace mlird::engine
