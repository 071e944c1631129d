#pragma once

#include "engine/preview/Program.h"

namespace mlird::engine {

/// The names that values have a right to: their own from the last step, or that of the value which
/// they replace. By the address of the op or argument. A name may be empty.
llvm::DenseMap<const void *, NameGroups> findRightfulNames(const Program &program,
                                                           mlir::Operation &root);

} // namespace mlird::engine
