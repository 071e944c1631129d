#pragma once

#include "project/Configuration.h"

namespace mlird::project {

/// Where a build may have left `tablegen_compile_commands.yml`: in or below the project, or above
/// its tool and plugins. `root` may be empty.
std::vector<std::string> databasePaths(const Configuration &configuration, llvm::StringRef root);

/// The include folder of the MLIR that a project pins, or empty. It is the first with MLIR's `.td`
/// files among those that the settings or a build name, and those of a copy of LLVM near the root.
std::string findOwnMlir(const Configuration &configuration, llvm::StringRef root);

} // namespace mlird::project
