#include "dialect/amdgpu/Prepare.h"

#include "dialect/amdgpu/Chips.h"
#include "dialect/lowering/Climb.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlird::amdgpu {
namespace {

using namespace mlir::vector;

/// Only the ops that the patterns are for are touched: folding the rest would change the assembly.
void apply(mlir::ModuleOp holder, llvm::StringRef dialect,
           llvm::function_ref<void(mlir::RewritePatternSet &)> populate) {
  llvm::SmallVector<mlir::Operation *> ops;
  holder.walk([&](mlir::Operation *op) {
    if (op->getName().getDialectNamespace() == dialect &&
        !op->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>())
      ops.push_back(op);
  });
  if (ops.empty())
    return;
  for (const char *made :
       {"affine", "amdgpu", "arith", "cf", "memref", "rocdl", "scf", "ub", "vector"})
    holder.getContext()->getOrLoadDialect(made);
  mlir::RewritePatternSet patterns(holder.getContext());
  populate(patterns);
  (void)mlir::applyOpPatternsGreedily(
      ops, std::move(patterns),
      mlir::GreedyRewriteConfig().setStrictness(mlir::GreedyRewriteStrictness::ExistingAndNewOps));
}

/// `convert-vector-to-llvm` would do this, but it also converts types, and knows no GPU's memory
/// spaces.
void addVectorPatterns(mlir::RewritePatternSet &patterns) {
  populateVectorToVectorCanonicalizationPatterns(patterns);
  populateVectorBitCastLoweringPatterns(patterns);
  populateVectorBroadcastLoweringPatterns(patterns);
  populateVectorContractLoweringPatterns(patterns, VectorContractLowering::OuterProduct);
  populateVectorMaskOpLoweringPatterns(patterns);
  populateVectorShapeCastLoweringPatterns(patterns);
  populateVectorInterleaveLoweringPatterns(patterns);
  populateVectorTransposeLoweringPatterns(patterns, VectorTransposeLowering::EltWise);
  populateVectorTransferLoweringPatterns(patterns, /*maxTransferRank=*/1);
  populateVectorMaskMaterializationPatterns(patterns, /*force32BitVectorIndices=*/true);
  populateVectorInsertExtractStridedSliceTransforms(patterns);
  populateVectorStepLoweringPatterns(patterns);
  populateVectorRankReducingFMAPattern(patterns);
  populateVectorGatherLoweringPatterns(patterns);
  populateVectorScanLoweringPatterns(patterns);
}

/// MLIR would make a call of `malloc` of each, which takes no LDS and does not work on a GPU.
void placeWorkgroupAllocations(mlir::ModuleOp holder) {
  namespace memref = mlir::memref;
  auto isShared = [](mlir::Value buffer) {
    auto type = llvm::dyn_cast<mlir::MemRefType>(buffer.getType());
    return type && mlir::gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(type);
  };
  holder.walk([&](memref::DeallocOp free) {
    if (isShared(free.getMemref()))
      free.erase();
  });
  holder.walk([&](memref::AllocOp allocation) {
    mlir::MemRefType type = allocation.getType();
    if (!isShared(allocation))
      return;
    if (!type.hasStaticShape()) {
      allocation.emitOpError(
          "needs a static size in workgroup memory; use gpu.dynamic_shared_memory");
      return;
    }
    mlir::OpBuilder builder(allocation.getContext());
    mlir::StringAttr name = mlir::SymbolTable(mlir::SymbolTable::getNearestSymbolTable(allocation))
                                .insert(memref::GlobalOp::create(
                                    builder, allocation.getLoc(), "workgroup_buffer",
                                    builder.getStringAttr("private"), type, builder.getUnitAttr(),
                                    /*constant=*/false, allocation.getAlignmentAttr()));
    builder.setInsertionPoint(allocation);
    allocation.replaceAllUsesWith(
        memref::GetGlobalOp::create(builder, allocation.getLoc(), type, name.getValue())
            .getResult());
    allocation.erase();
  });
}

} // namespace

mlir::OwningOpRef<mlir::ModuleOp> prepare(mlir::ModuleOp holder, llvm::StringRef target) {
  placeWorkgroupAllocations(holder);
  // The passes for these run only on a `func.func`, or only as a part of another.
  apply(holder, "vector", [](mlir::RewritePatternSet &patterns) {
    populateVectorMaskLoweringPatternsForSideEffectingOps(patterns);
    populateVectorMultiReductionLoweringPatterns(patterns,
                                                 VectorMultiReductionLowering::InnerReduction);
  });
  apply(holder, "gpu", [&](mlir::RewritePatternSet &patterns) {
    auto chipset = *mlir::amdgpu::Chipset::parse(chipsetOf(target));
    mlir::populateGpuBreakDownSubgroupReducePatterns(patterns, 32, /*benefit=*/3);
    mlir::populateGpuLowerSubgroupReduceToDPPPatterns(patterns, waveSizeOf(target), chipset,
                                                      /*benefit=*/2);
    mlir::populateGpuLowerClusteredSubgroupReduceToDPPPatterns(patterns, waveSizeOf(target),
                                                               chipset, /*benefit=*/2);
    mlir::populateGpuLowerSubgroupReduceToShufflePatterns(patterns, waveSizeOf(target));
    mlir::populateGpuLowerClusteredSubgroupReduceToShufflePatterns(patterns, waveSizeOf(target));
    mlir::populateGpuSubgroupIdPatterns(patterns);
  });

  using lowering::Level;
  const lowering::Rung forDevices[] = {
      // Without unrolling, a transfer goes through scratch memory.
      {Level::Buffers, "vector.transfer_", "convert-vector-to-scf{full-unroll}"},
      {Level::Buffers, "math.", "math-extend-to-supported-types{extra-types=f16}"},
      {Level::Loops, "arith.extf arith.truncf arith.scaling_",
       "convert-arith-to-amdgpu{chipset=" + chipsetOf(target) + "}"}};
  // Its caller's guard covers all of this.
  auto unguarded = [](llvm::function_ref<void()> work) {
    return work(), std::optional<std::string>();
  };
  lowering::Climb way = lowering::climb(holder, Level::Branches, unguarded, forDevices);
  mlir::OwningOpRef<mlir::ModuleOp> result = way.end(holder).clone();
  apply(*result, "vector", addVectorPatterns);
  return result;
}

} // namespace mlird::amdgpu
