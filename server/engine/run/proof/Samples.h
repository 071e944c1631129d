#pragma once

#include "engine/run/proof/Machine.h"
#include <random>

namespace mlird::engine::proof {

/// Chooses the inputs on which two functions are tried: first small ones, then the edges of each
/// type, and the functions' own constants with their neighbours.
class Samples {
public:
  explicit Samples(llvm::ArrayRef<mlir::Operation *> functions);

  /// Floats stay small and exact if they are `tame`, so that a sum in another order is still close.
  Inputs next(bool isTame);

private:
  const Terms &choicesFor(mlir::Type element, bool isSmall);

  std::vector<mlir::Attribute> constants;
  std::map<std::pair<const void *, bool>, Terms> choices;
  std::mt19937 random{1};
  unsigned count = 0;
};

} // namespace mlird::engine::proof
