#pragma once

#include <string>
#include <vector>

namespace mlir {
class Operation;
} // namespace mlir

namespace mlird::amdgpu {

/// The targets of the nearest `#rocdl.target` on an op or around it; see Chips.h.
std::vector<std::string> targetsOf(mlir::Operation &op);

/// The text of a function that holds only a copy of a verified op, with its operands for arguments.
/// Ops that differ only in their values' names have the same one.
std::string probeFor(mlir::Operation &op);

/// The lanes of a wave at an op: 32 under an NVIDIA target, and else those of the op's AMD target
/// or of `chip`.
unsigned waveSizeAt(mlir::Operation &op, llvm::StringRef chip);

} // namespace mlird::amdgpu
