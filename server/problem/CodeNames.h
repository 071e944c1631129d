#pragma once

#include "problem/Code.h"

namespace mlird {

/// What to write instead of a name that is no code's; nothing if it is one.
std::optional<std::string> adviseOnCode(llvm::StringRef name);

} // namespace mlird
