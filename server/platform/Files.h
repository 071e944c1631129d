#pragma once

#include "llvm/Support/Error.h"

namespace mlird::platform {

/// Writes a file in one step, so that no failure leaves half of it. One that exists keeps its owner
/// and permissions, and a link stays a link.
llvm::Error replaceFile(llvm::StringRef path, llvm::StringRef text);

/// Fills a closed standard input, output or error, whose number the next file or socket would get.
/// Writing to a closed output still fails.
void occupyStandardDescriptors();

} // namespace mlird::platform
