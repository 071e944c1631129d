#pragma once

#include "amdgpu/api/Messages.h"
#include "engine/Environment.h"

// What the workers do for AMD GPUs. `app/` plugs these in.

namespace mlird::amdgpu {

/// Lints each `amdgpu` op, and warns of those that do not compile for their chip.
std::unique_ptr<engine::Checker> makeChipChecker(engine::ChunkState &state);

/// Warns of a kernel that needs more workgroup memory than its chip has.
void reviewWorkgroupMemory(engine::FunctionReview &review);

/// See `engine::Addons::assemble`.
void compileToAssembly(llvm::ArrayRef<engine::Program *> programs, llvm::StringRef chip,
                       engine::Transformed &result);

/// See `engine::Addons`.
std::vector<int> laneSourcesOf(mlir::Operation &op, unsigned waveSize, unsigned activeLanes,
                               std::array<int64_t, 2> numbers);

Answer askCompiler(const engine::Environment &environment, const Question &question);

OpFacts inspectOp(engine::ChunkState &state, const InspectOp &request);

} // namespace mlird::amdgpu
