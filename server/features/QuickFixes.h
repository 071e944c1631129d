#pragma once

#include "features/fixes/Fix.h"

namespace mlird::features {

/// The fixes for the problems on the lines of `range`, the likeliest of each problem first.
std::vector<Fix> quickFixes(Document &document, Range range);

} // namespace mlird::features
