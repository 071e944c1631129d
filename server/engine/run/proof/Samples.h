#pragma once

#include "engine/run/proof/Machine.h"
#include <random>

namespace mlird::engine::proof {

/// Chooses the inputs on which two functions are tried: first small ones, then the edges of each
/// type, and the functions' own constants with their neighbours.
class Samples {
public:
  explicit Samples(llvm::ArrayRef<mlir::Operation *> functions);

  struct Wishes {
    /// Floats stay small and exact, so that a sum in another order is still close.
    bool isTame;
    /// Even then, some are infinite or NaN.
    bool mayBeSpecial;
    /// No sample has been of use so far, which larger sizes may mend.
    bool needsRoom;
  };
  Inputs next(Wishes wishes);

private:
  const Terms &choicesFor(mlir::Type element, bool isSmall);

  std::vector<mlir::Attribute> constants;
  std::map<std::pair<const void *, bool>, Terms> choices;
  std::mt19937 random{1};
  unsigned count = 0;
};

} // namespace mlird::engine::proof
