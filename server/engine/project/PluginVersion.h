#pragma once

#include <string>

namespace mlird::engine {

/// Says which other LLVM or MLIR library a plugin needs, without loading it; empty if none. Two of
/// them in one process corrupt each other, and MLIR's own check of a plugin's version does not
/// tell.
std::string findOtherLlvm(const std::string &plugin);

} // namespace mlird::engine
