#pragma once

#include "syntax/Tree.h"
#include "llvm/ADT/DenseSet.h"

namespace mlird::syntax {

/// Which op or label of one version of some IR is which of another, whatever its values are named.
struct Alignment {
  using Items = std::vector<const Item *>;
  /// Neighbours that have no counterpart, and those that stand in their place.
  struct Gap {
    Items before, after;
  };

  Alignment(const Tree &before, const Tree &after);

  /// Each item's counterpart, in both directions.
  llvm::DenseMap<const Item *, const Item *> counterparts;
  /// Those of them that are out of the order of the rest.
  llvm::DenseSet<const Item *> moved;
  std::vector<Gap> gaps;
};

/// An item's own tokens, without the names of values and blocks.
std::string shapeOf(const Text &text, const Item &item);

} // namespace mlird::syntax
