#pragma once

#include "project/Compilers.h"
#include "project/Configuration.h"

// Looks for compilers among files, and runs none.

namespace mlird::project {

/// The `optTool`; then the other opt tools beside it, and in the builds of the folder `searchRoot`.
std::vector<KnownCompiler> findOptTools(const Configuration &configuration, StringRef searchRoot);

/// The packages of MLIR bindings in the folders where an interpreter looks for packages.
std::vector<KnownCompiler> findBindings(const std::string &python, ArrayRef<std::string> folders);

/// The bindings of the interpreters that a user may mean: the one that the editor has selected, the
/// active one, and those of the environments in the root.
std::vector<KnownCompiler> findLikelyBindings(const Configuration &configuration);

/// When a file was last written, in nanoseconds; or 0.
uint64_t timeOf(const std::string &path);

} // namespace mlird::project
