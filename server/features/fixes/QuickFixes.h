#pragma once

#include "features/Addons.h"

namespace mlird::features {

/// The fixes for those of the user's `problems` that are on the lines of `range`, the likeliest of
/// each problem first.
Task<Fixes> quickFixes(const Revision &revision, ArrayRef<Problem> problems, Range range,
                       const Addons &addons);

} // namespace mlird::features
