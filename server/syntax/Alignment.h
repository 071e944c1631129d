#pragma once

#include "syntax/Tree.h"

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
  std::vector<Gap> gaps;
};

/// An item's own tokens, without the names of values and blocks.
std::string shapeOf(const Text &text, const Item &item);

} // namespace mlird::syntax
