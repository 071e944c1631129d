#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <string>

namespace mlird::platform {

/// Has the kernel deny this process, and all that it starts, any write outside `folder` and any
/// program but those at or under the paths of `programs`. The folder is made, and becomes TMPDIR.
/// False if the kernel has no Landlock. Call it before any thread starts.
bool confine(const std::string &folder, llvm::ArrayRef<std::string> programs = {});

/// Runs `work`, and tells whether its last failed system call was denied.
bool isDenied(llvm::function_ref<void()> work);

} // namespace mlird::platform
