#include "engine/run/Sizes.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/IndexingMapOpInterface.h"
#include "llvm/ADT/SetVector.h"

namespace mlird::engine::run {

unsigned rankOf(mlir::Value value) {
  auto type = llvm::dyn_cast<mlir::ShapedType>(value.getType());
  return type && type.hasRank() ? type.getRank() : 0;
}

Sizes::Sizes(mlir::Operation &function) {
  function.walk([&](mlir::Operation *op) { join(*op); });
}

void Sizes::join(mlir::Operation &op) {
  auto pair = [&](Dimension one, Dimension other) {
    equals[one].push_back(other);
    equals[other].push_back(one);
  };
  auto pairAll = [&](mlir::Value one, mlir::Value other) {
    for (unsigned index = 0; rankOf(one) == rankOf(other) && index < rankOf(one); ++index)
      pair({one, index}, {other, index});
  };
  if (auto mapped = llvm::dyn_cast<mlir::IndexingMapOpInterface>(op)) {
    llvm::DenseMap<mlir::AffineExpr, Dimension> loops;
    for (auto [operand, map] : llvm::zip(op.getOperands(), mapped.getIndexingMapsArray()))
      for (auto [index, loop] : llvm::enumerate(map.getResults().take_front(rankOf(operand))))
        if (Dimension own(operand, index); llvm::isa<mlir::AffineDimExpr>(loop))
          pair(loops.try_emplace(loop, own).first->second, own);
  }
  if (auto updating = llvm::dyn_cast<mlir::DestinationStyleOpInterface>(op))
    for (auto [initial, result] : llvm::zip(updating.getDpsInits(), op.getResults()))
      pairAll(initial, result);
  if (llvm::isa<mlir::CastOpInterface>(op) || op.hasTrait<mlir::OpTrait::Elementwise>() ||
      op.hasTrait<mlir::OpTrait::SameOperandsShape>())
    for (mlir::Value operand : op.getOperands()) {
      pairAll(operand, op.getOperand(0));
      for (mlir::Value result : op.getResults())
        pairAll(operand, result);
    }
}

std::optional<int64_t> Sizes::required(Dimension dimension) const {
  llvm::SetVector<Dimension> reached;
  reached.insert(dimension);
  for (size_t next = 0; next < reached.size(); ++next) {
    auto [value, index] = reached[next];
    if (auto type = llvm::cast<mlir::ShapedType>(value.getType()); !type.isDynamicDim(index))
      return type.getDimSize(index);
    reached.insert_range(equals.lookup(reached[next]));
  }
  return std::nullopt;
}

} // namespace mlird::engine::run
