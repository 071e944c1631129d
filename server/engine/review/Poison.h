#pragma once

#include "mlir/IR/Value.h"

// Poison does no harm until something observes it.

namespace mlird::engine {

/// Whether a value that is poison in every run is a mistake: a `select` may pass it over.
bool isWrongIfAlwaysPoison(mlir::Value value);

/// Whether poison in a value reaches an effect, a branch or the function's result each time that
/// the value is computed.
bool isSurelyObserved(mlir::Value value);

} // namespace mlird::engine
