#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace mlird::engine {

struct FoundTool {
  std::string path;
  /// The folder that holds its build folder; empty if it is on PATH.
  std::string project;
};

/// The folders in which a build beside or above `test` has left programs, the nearest first.
std::vector<std::string> findToolFolders(llvm::StringRef test);

/// The program that a RUN line of `test` means by `name`. A project's own build comes before PATH,
/// and an exact name before Debian's numbered one.
std::optional<FoundTool> findTool(llvm::StringRef name, llvm::StringRef test);

} // namespace mlird::engine
