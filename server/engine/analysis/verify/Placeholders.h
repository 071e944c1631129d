#pragma once

#include "engine/analysis/ir/Node.h"

namespace mlird::engine {

/// A verifier may ask where a value is defined, and a placeholder is not where its value is. While
/// this lives, the placeholders that an op and its terminators use stand beside their stand-ins.
class PlaceholdersInPlace {
public:
  explicit PlaceholdersInPlace(mlir::Operation &op);
  ~PlaceholdersInPlace();
  PlaceholdersInPlace(const PlaceholdersInPlace &) = delete;

private:
  void moveThoseOf(const Node &user);

  llvm::SmallVector<const LooseUse *> moved;
};

} // namespace mlird::engine
