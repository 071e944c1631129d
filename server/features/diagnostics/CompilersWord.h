#pragma once

#include "document/CompilerVerdict.h"

namespace mlird::features {

/// Merges a compiler's problems with the engine's. The compiler has the last word on what it has
/// judged. Where both complain, the engine's code, explanation and fixes stay. `all` is the
/// engine's verdict, and `shown` what the file's `expected-` comments leave of it.
std::vector<Problem> mergeWithCompiler(const Snapshot &snapshot, const CompilerVerdict &compiler,
                                       ArrayRef<Problem> all, ArrayRef<Problem> shown);

} // namespace mlird::features
