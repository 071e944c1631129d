#pragma once

#include "dialect/amdgpu/Chips.h"

// Reads the assembly that LLVM prints.

namespace mlird::amdgpu {

struct Function {
  Resources resources;
  /// Its labels and instructions, without directives.
  std::vector<std::string> lines;
  /// For each of those: the line of its op's location, or 0.
  std::vector<uint32_t> origins;
};

std::vector<Function> readFunctions(llvm::StringRef assembly);

/// One comment line with a function's counts.
std::string summarize(const Resources &resources);

/// The instructions of a function of one op, less those of the calling convention, which
/// `baseline`, an empty function, shows.
std::vector<std::string> instructionsOf(const Function &probe, const Function &baseline);

} // namespace mlird::amdgpu
