#include "amdgpu/engine/Engine.h"
#include "dialect/amdgpu/Backend.h"
#include "dialect/amdgpu/Targets.h"
#include "engine/analysis/facts/Buffers.h"
#include "engine/review/FunctionReview.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::amdgpu {
namespace {

namespace gpu = mlir::gpu;

/// The buffers that a kernel holds all at once. One that is freed may share its place with another.
std::vector<mlir::Value> workgroupBuffersOf(mlir::Operation &kernel,
                                            llvm::ArrayRef<mlir::BlockArgument> attributions) {
  std::vector<mlir::Value> buffers(attributions.begin(), attributions.end());
  llvm::DenseSet<mlir::Attribute> globals;
  kernel.walk([&](mlir::Operation *op) {
    auto type = op->getNumResults() == 1
                    ? llvm::dyn_cast<mlir::MemRefType>(op->getResult(0).getType())
                    : nullptr;
    if (!type || !gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(type))
      return;
    auto isFree = [](mlir::OpOperand *use) {
      return engine::affects<mlir::MemoryEffects::Free>(*use);
    };
    auto global = op->getAttrOfType<mlir::FlatSymbolRefAttr>("name");
    if (global ? globals.insert(global).second
               : engine::allocationOf(op->getResult(0)) != engine::Allocation::None &&
                     llvm::none_of(engine::usesOfBuffer(op->getResult(0)), isFree))
      buffers.push_back(op->getResult(0));
  });
  // The compiler drops what nothing uses.
  llvm::erase_if(buffers, std::mem_fn(&mlir::Value::use_empty));
  return buffers;
}

void check(engine::FunctionReview &review, mlir::Operation &kernel,
           llvm::ArrayRef<mlir::BlockArgument> attributions) {
  auto bytesOf = [](mlir::Value buffer) {
    return engine::bytesOf(llvm::cast<mlir::ShapedType>(buffer.getType())).value_or(0);
  };
  std::vector<mlir::Value> buffers = workgroupBuffersOf(kernel, attributions);
  uint64_t total = 0;
  for (mlir::Value buffer : buffers)
    total = llvm::SaturatingAdd(total, bytesOf(buffer));
  std::vector<std::string> targets = targetsOf(kernel);
  if (targets.empty())
    targets.push_back(review.program.context.environment.chip);
  for (const std::string &target : llvm::make_filter_range(targets, isKnownTarget)) {
    if (total == 0 || total <= workgroupMemoryOf(chipOf(target)))
      continue;
    Problem &problem = review.warn(
        kernel, Code::WorkgroupMemory,
        llvm::formatv("this kernel takes {0:N} bytes of workgroup memory; {1} has {2:N}", total,
                      chipOf(target), workgroupMemoryOf(chipOf(target))));
    for (mlir::Value buffer : buffers)
      review.note(problem, buffer.getLoc(),
                  llvm::formatv("{0} takes {1:N} bytes", review.nameOf(buffer), bytesOf(buffer)));
    return;
  }
}

} // namespace

void reviewWorkgroupMemory(engine::FunctionReview &review) {
  if (auto function = llvm::dyn_cast<gpu::GPUFuncOp>(review.function);
      function && !function.isExternal())
    check(review, review.function, function.getWorkgroupAttributions());
  else if (llvm::isa<mlir::FunctionOpInterface>(review.function) &&
           llvm::none_of(review.ops, llvm::IsaPred<gpu::LaunchOp>))
    check(review, review.function, {});
  for (mlir::Operation *op : review.ops)
    if (auto launch = llvm::dyn_cast<gpu::LaunchOp>(op))
      check(review, *op, launch.getWorkgroupAttributions());
}

} // namespace mlird::amdgpu
