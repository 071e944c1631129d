#pragma once

namespace mlir {
class Operation;
}

// In each of these ops it is the second operand that can make it undefined.

namespace mlird::engine {

bool isDivision(mlir::Operation &op);
bool isShift(mlir::Operation &op);

} // namespace mlird::engine
