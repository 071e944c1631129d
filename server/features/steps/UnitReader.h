#pragma once

#include "features/steps/Units.h"

namespace mlird::features {

/// The ops at the top of some IR that MLIR has printed. It goes by lines and braces, which is many
/// times faster than building a tree.
std::vector<Unit::Ptr> readUnits(const Text &text, Range ir, syntax::Names &names);

/// A unit with no text of its own, whose children are the ops at the top of each chunk.
Unit::Ptr unitOfAll(StringRef printed, syntax::Names &names);

} // namespace mlird::features
