#pragma once

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlird::engine::proof {

/// A copy of a function in which upstream's own lowerings have replaced the ops of `tosa`,
/// `complex` and `vector` that have no meaning here. Nothing is folded, since a fold may be what is
/// in question. It is the function itself if it has no such op, and null if a lowering fails.
mlir::FunctionOpInterface expand(mlir::FunctionOpInterface function);

} // namespace mlird::engine::proof
