#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlird::engine {

/// The path of a program on PATH, by its exact name or else by Debian's numbered one; or empty.
std::string findOnPath(llvm::StringRef name);

} // namespace mlird::engine
