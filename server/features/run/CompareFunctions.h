#pragma once

#include "document/Snapshot.h"
#include "engine/api/Proof.h"
#include "worker/Pool.h"

namespace mlird::features {

struct Compared {
  /// With its `@`.
  std::string function;
  engine::Comparison comparison;
  /// If it differs after a preview: the index of the rewrite or the pass to blame.
  std::optional<size_t> faultyStep;
};

/// The functions with a body, of any dialect, in the order of the text.
std::vector<Item *> functionsOf(const Snapshot &snapshot);

/// Two texts, which must outlive the tasks. Each comparison may take about so many `seconds`.
struct Comparer {
  Task<engine::Comparison> compare(Item &old, Item &now) const;
  /// Holds functions of `before` against those of the same names in `after`. `isWanted` gets null
  /// for one that `after` lacks.
  Task<std::vector<Compared>>
  compareByName(std::function<bool(const Item &, const Item *)> isWanted = nullptr) const;

  worker::Pool &pool;
  const Snapshot &before, &after;
  uint32_t seconds;
};

} // namespace mlird::features
