#pragma once

#include "project/Configuration.h"

// The builds whose programs may run for a project's files.

namespace mlird::project {

/// The folders directly in another, in order, without the hidden ones.
std::vector<std::string> foldersIn(llvm::StringRef parent);

/// The builds beside or above a file, the nearest first. None belongs to another user, and one
/// outside the root has named the project as its source.
std::vector<std::string> findBuilds(const Root &root, llvm::StringRef file);
/// The CMake builds that hold the tools which the settings name.
std::vector<std::string> buildsNamedBy(const Settings &settings);

/// The folders of those builds in which programs are looked for.
std::vector<std::string> toolFoldersOf(const Root &root, llvm::ArrayRef<std::string> builds);

struct FoundTool {
  std::string path;
  /// Otherwise it is on PATH.
  bool isBuilt = false;
};

/// The program that a RUN line of `test` means by `name`. A project's own build comes before PATH.
std::optional<FoundTool> findTool(const Root &root, llvm::StringRef name, llvm::StringRef test);

} // namespace mlird::project
