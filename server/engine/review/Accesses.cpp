#include "engine/review/Accesses.h"

#include "engine/analysis/facts/Buffers.h"
#include "mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlird::engine {
namespace {

using mlir::Value;
using Accesses = llvm::SmallVector<Access>;

Accesses atIndices(Value source, llvm::ArrayRef<mlir::OpFoldResult> indices) {
  Accesses accesses;
  for (auto [dimension, index] : llvm::enumerate(indices))
    accesses.push_back({source, static_cast<unsigned>(dimension), {index}});
  return accesses;
}

Accesses atIndices(Value source, mlir::ValueRange indices) {
  return atIndices(source, llvm::to_vector_of<mlir::OpFoldResult>(indices));
}

template <typename Op>
Accesses throughMap(Op op) {
  Accesses accesses;
  for (unsigned dimension = 0; dimension < op.getAffineMap().getNumResults(); ++dimension)
    accesses.push_back({op.getMemRef(),
                        dimension,
                        {{}, op.getAffineMap().getSubMap({dimension}), op.getMapOperands()}});
  return accesses;
}

/// A dimension that the vector does not span is always claimed to be in bounds.
Accesses ofTransfer(mlir::VectorTransferOpInterface transfer) {
  if (transfer.getMask() || llvm::isa<mlir::VectorType>(transfer.getShapedType().getElementType()))
    return {};
  Accesses accesses = atIndices(transfer.getBase(), transfer.getIndices());
  for (auto [index, spanned] : llvm::enumerate(transfer.getPermutationMap().getResults()))
    if (auto dimension = llvm::dyn_cast<mlir::AffineDimExpr>(spanned))
      accesses[dimension.getPosition()].count =
          mlir::Builder(transfer->getContext())
              .getIndexAttr(
                  transfer.isDimInBounds(index) ? transfer.getVectorType().getDimSize(index) : 0);
  return accesses;
}

Accesses ofSlice(mlir::OffsetSizeAndStrideOpInterface slice) {
  // An insert has what it inserts first.
  Value source = slice->getOperand(
      llvm::isa<mlir::tensor::InsertSliceOp, mlir::tensor::ParallelInsertSliceOp>(slice) ? 1 : 0);
  Accesses accesses = atIndices(source, slice.getMixedOffsets());
  for (auto [access, count, stride] :
       llvm::zip(accesses, slice.getMixedSizes(), slice.getMixedStrides()))
    std::tie(access.count, access.stride) = std::pair(count, stride);
  return accesses;
}

/// Any op that reads or writes single elements of a memref, by an index for each dimension.
Accesses byEffects(mlir::Operation &op) {
  auto isVector = [](mlir::Type type) { return llvm::isa<mlir::VectorType>(type); };
  Accesses accesses;
  for (mlir::OpOperand &operand : op.getOpOperands()) {
    auto type = llvm::dyn_cast<mlir::MemRefType>(operand.get().getType());
    if (!type || !affects<mlir::MemoryEffects::Read, mlir::MemoryEffects::Write>(operand) ||
        (!isVector(type.getElementType()) && llvm::any_of(op.getOperandTypes(), isVector)))
      continue;
    mlir::ValueRange rest = op.getOperands().drop_front(operand.getOperandNumber() + 1);
    mlir::ValueRange indices = rest.take_front(
        llvm::find_if(rest, [](Value each) { return !each.getType().isIndex(); }) - rest.begin());
    if (std::ssize(indices) == type.getRank())
      llvm::append_range(accesses, atIndices(operand.get(), indices));
  }
  return accesses;
}

Accesses findAccesses(mlir::Operation &op) {
  using namespace mlir;
  if (auto read = dyn_cast<affine::AffineReadOpInterface>(op))
    return throughMap(read);
  if (auto write = dyn_cast<affine::AffineWriteOpInterface>(op))
    return throughMap(write);
  if (auto transfer = dyn_cast<VectorTransferOpInterface>(op))
    return ofTransfer(transfer);
  // These two are documented to allow a vector that runs past the end, so only its start counts.
  if (auto load = dyn_cast<vector::LoadOp>(op))
    return atIndices(load.getBase(), load.getIndices());
  if (auto store = dyn_cast<vector::StoreOp>(op))
    return atIndices(store.getBase(), store.getIndices());
  // Others with the interface, such as `reinterpret_cast`, do not index their source.
  if (isa<memref::SubViewOp, tensor::ExtractSliceOp, tensor::InsertSliceOp,
          tensor::ParallelInsertSliceOp>(op))
    return ofSlice(cast<OffsetSizeAndStrideOpInterface>(op));
  if (auto view = dyn_cast<memref::ViewOp>(op); view && bytesOf(view.getType()))
    return {{view.getSource(),
             0,
             {view.getByteShift()},
             Builder(op.getContext()).getIndexAttr(int64_t(*bytesOf(view.getType())))}};
  // Ops on values have no effects to go by.
  if (auto extract = dyn_cast<tensor::ExtractOp>(op))
    return atIndices(extract.getTensor(), extract.getIndices());
  if (auto insert = dyn_cast<tensor::InsertOp>(op))
    return atIndices(insert.getDest(), insert.getIndices());
  if (auto extract = dyn_cast<vector::ExtractOp>(op); extract && extract.hasDynamicPosition())
    return atIndices(extract.getSource(), extract.getMixedPosition());
  if (auto insert = dyn_cast<vector::InsertOp>(op); insert && insert.hasDynamicPosition())
    return atIndices(insert.getDest(), insert.getMixedPosition());
  return isa<memref::PrefetchOp>(op) || op.getName().getDialectNamespace() == "affine"
             ? Accesses()
             : byEffects(op);
}

} // namespace

Accesses accessesOf(mlir::Operation &op) {
  if (llvm::isa_and_present<mlir::vector::MaskingOpInterface>(op.getParentOp()))
    return {};
  Accesses accesses = findAccesses(op);
  // The hardware checks an access through a buffer descriptor, and kernels rely on that.
  llvm::erase_if(accesses, [](const Access &access) {
    auto type = llvm::dyn_cast<mlir::MemRefType>(access.source.getType());
    return type && type.getMemorySpace() &&
           type.getMemorySpace().getDialect().getNamespace() == "amdgpu";
  });
  return accesses;
}

} // namespace mlird::engine
