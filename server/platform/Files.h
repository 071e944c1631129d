#pragma once

#include "llvm/Support/Error.h"

namespace mlird::platform {

/// Writes a file in one step, so that no failure leaves half of it. One that exists keeps its owner
/// and permissions, and a link stays a link.
llvm::Error replaceFile(llvm::StringRef path, llvm::StringRef text);

} // namespace mlird::platform
