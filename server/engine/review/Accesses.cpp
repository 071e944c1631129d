#include "engine/review/Accesses.h"

#include "engine/analysis/facts/Buffers.h"
#include "mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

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

/// The index -1 asks for poison on purpose, and a scalable dimension has no size to go by.
template <typename Op>
Accesses ofVector(Op op, Value source) {
  if (!op.hasDynamicPosition() || llvm::is_contained(op.getStaticPosition(), Op::kPoisonIndex))
    return {};
  Accesses accesses = atIndices(source, op.getMixedPosition());
  llvm::erase_if(accesses, [&](const Access &access) {
    return llvm::cast<mlir::VectorType>(source.getType()).getScalableDims()[access.dimension];
  });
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
  if (auto extract = dyn_cast<tensor::ExtractOp>(op))
    return atIndices(extract.getTensor(), extract.getIndices());
  if (auto insert = dyn_cast<tensor::InsertOp>(op))
    return atIndices(insert.getDest(), insert.getIndices());
  if (auto extract = dyn_cast<vector::ExtractOp>(op))
    return ofVector(extract, extract.getSource());
  if (auto insert = dyn_cast<vector::InsertOp>(op))
    return ofVector(insert, insert.getDest());
  // No interface tells an index from another operand of type `index`, such as a scalar of `linalg`.
  return llvm::TypeSwitch<Operation *, Accesses>(&op)
      .Case<memref::LoadOp, memref::StoreOp, memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(
          [](auto access) { return atIndices(access.getMemref(), access.getIndices()); })
      .Case([](gpu::SubgroupMmaLoadMatrixOp load) {
        return atIndices(load.getSrcMemref(), load.getIndices());
      })
      .Case([](gpu::SubgroupMmaStoreMatrixOp store) {
        return atIndices(store.getDstMemref(), store.getIndices());
      })
      .Default(Accesses());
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
