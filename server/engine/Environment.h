#pragma once

#include "dialect/docs/Index.h"

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlird::engine {

/// What the engine knows before it sees any text.
struct Environment {
  const mlir::DialectRegistry &registry;
  const docs::Index &docs;
};

} // namespace mlird::engine
