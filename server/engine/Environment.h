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
  /// The files of IRDL that each context loads.
  std::vector<std::string> irdl;
  /// For an op with no `#rocdl.target` around it; may be empty.
  std::string chip;
};

} // namespace mlird::engine
