#pragma once

#include "dialect/amdgpu/Lanes.h"

namespace mlir {
class Operation;
class Value;
} // namespace mlir

namespace mlird::amdgpu {

/// The lanes of a verified `amdgpu.swizzle_bitmode`, `amdgpu.dpp`, `amdgpu.permlane_swap` or
/// `gpu.shuffle`. Nothing for another op, or one whose arguments are not known or make no sense.
std::optional<LaneMap> lanesOf(mlir::Operation &op, unsigned waveSize,
                               llvm::function_ref<std::optional<int64_t>(mlir::Value)> constantOf);

/// What a lane gets from a lane op when the lane that it reads is not active.
Otherwise fromInactiveLane(mlir::Operation &op);

} // namespace mlird::amdgpu
