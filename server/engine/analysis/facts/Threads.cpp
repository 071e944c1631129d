#include "engine/analysis/facts/Threads.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace mlird::engine {
namespace {

namespace gpu = mlir::gpu;

constexpr unsigned maxDepth = 500;

mlir::Value along(gpu::KernelDim3 values, unsigned dimension) {
  return std::array{values.x, values.y, values.z}[dimension];
}

/// Whether an op's results follow from its operands alone, in whichever thread it runs.
bool isPlainFunction(mlir::Operation &op) {
  if (op.getNumRegions() > 0 || !mlir::isMemoryEffectFree(&op))
    return false;
  if (op.hasTrait<mlir::OpTrait::ConstantLike>())
    return true;
  // The ops of a GPU's own dialects may read the lane's number, and claim to be pure all the same.
  return op.getNumOperands() > 0 &&
         (op.hasTrait<mlir::OpTrait::Elementwise>() ||
          llvm::is_contained({"arith", "index", "affine", "vector", "memref", "tensor"},
                             op.getName().getDialectNamespace()));
}

} // namespace

std::optional<Id> idOf(mlir::Value value) {
  if (auto thread = value.getDefiningOp<gpu::ThreadIdOp>())
    return Id{false, static_cast<unsigned>(thread.getDimension())};
  if (auto block = value.getDefiningOp<gpu::BlockIdOp>())
    return Id{true, static_cast<unsigned>(block.getDimension())};
  if (auto launch = llvm::dyn_cast<gpu::LaunchOp>(value.getParentRegion()->getParentOp()))
    for (unsigned dimension = 0; dimension < 3; ++dimension)
      for (bool isOfBlock : {false, true})
        if (value == along(isOfBlock ? launch.getBlockIds() : launch.getThreadIds(), dimension))
          return Id{isOfBlock, dimension};
  return std::nullopt;
}

mlir::OpFoldResult extentOf(Id id, mlir::Operation &op) {
  if (auto launch = op.getParentOfType<gpu::LaunchOp>())
    return along(id.isOfBlock ? launch.getGridSizeOperandValues()
                              : launch.getBlockSizeOperandValues(),
                 id.dimension);
  auto function = op.getParentOfType<mlir::FunctionOpInterface>();
  for (const char *prefix : {"", "gpu."})
    if (auto sizes = function ? function->getAttrOfType<mlir::DenseI32ArrayAttr>(
                                    std::string(prefix) +
                                    (id.isOfBlock ? "known_grid_size" : "known_block_size"))
                              : nullptr;
        sizes && id.dimension < sizes.size())
      return mlir::Builder(op.getContext()).getIndexAttr(sizes[id.dimension]);
  return nullptr;
}

bool isOnGpu(mlir::Operation &op) {
  return op.getParentOfType<gpu::LaunchOp>() || op.getParentOfType<gpu::GPUFuncOp>() ||
         op.getParentOfType<gpu::GPUModuleOp>();
}

Uniformity Uniformities::of(mlir::Value value, unsigned depth) {
  if (auto [found, isNew] = known.try_emplace(value, Uniformity::Unknown);
      !isNew || depth > maxDepth)
    return found->second;
  Uniformity result = Uniformity::Workgroup;
  auto launch = value.getParentRegion()->getParentOfType<gpu::LaunchOp>();
  if (std::optional<Id> id = idOf(value))
    result = id->isOfBlock ? Uniformity::Workgroup : Uniformity::DependsOnThread;
  else if (!launch && llvm::any_of(value.getUsers(), [](mlir::Operation *user) {
             return user->getParentOfType<gpu::LaunchOp>();
           }))
    result = Uniformity::Workgroup; // The host has computed it.
  else if (auto argument = llvm::dyn_cast<mlir::BlockArgument>(value))
    result = ofArgument(argument, depth + 1);
  else
    result = ofResult(*value.getDefiningOp(), depth + 1);
  return known[value] = result;
}

Uniformity Uniformities::ofAll(mlir::ValueRange values, unsigned depth) {
  Uniformity widest = Uniformity::Workgroup;
  for (mlir::Value value : values)
    widest = std::max(widest, of(value, depth));
  return widest;
}

Uniformity Uniformities::ofArgument(mlir::BlockArgument argument, unsigned depth) {
  mlir::Operation *owner = argument.getOwner()->getParentOp();
  auto function = llvm::dyn_cast<gpu::GPUFuncOp>(owner);
  bool isKernel = (function && function.isKernel()) || owner->hasAttr("gpu.kernel") ||
                  llvm::isa<gpu::LaunchOp>(owner);
  if (isKernel && argument.getOwner()->isEntryBlock())
    return Uniformity::Workgroup;
  // A parallel loop may give each thread another value.
  auto loop = llvm::dyn_cast<mlir::LoopLikeOpInterface>(owner);
  if (!loop || owner->hasTrait<mlir::OpTrait::HasParallelRegion>() ||
      loop.getSingleInductionVar() != argument)
    return Uniformity::Unknown;
  return ofAll(owner->getOperands().drop_back(loop.getInits().size()), depth);
}

Uniformity Uniformities::ofResult(mlir::Operation &op, unsigned depth) {
  if (llvm::isa<gpu::BlockDimOp, gpu::GridDimOp, gpu::NumSubgroupsOp, gpu::SubgroupSizeOp,
                gpu::AllReduceOp>(op))
    return Uniformity::Workgroup;
  auto reduce = llvm::dyn_cast<gpu::SubgroupReduceOp>(op);
  if (llvm::isa<gpu::SubgroupIdOp, gpu::SubgroupBroadcastOp>(op) ||
      (reduce && !reduce.getClusterSize()))
    return Uniformity::Wave;
  if (llvm::isa<gpu::LaneIdOp, gpu::GlobalIdOp>(op))
    return Uniformity::DependsOnThread;
  return isPlainFunction(op) ? ofAll(op.getOperands(), depth) : Uniformity::Unknown;
}

} // namespace mlird::engine
