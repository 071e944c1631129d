#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

struct Fold {
  enum Kind : uint8_t { Code, Chunk, Comment };
  /// What is hidden. An editor that folds whole lines keeps the first one, and hides the last.
  Range range;
  Kind kind = Code;
};

/// Regions, chunks, runs of comments and of aliases, long brackets and huge constants.
std::vector<Fold> foldingRanges(const Snapshot &snapshot);

} // namespace mlird::features
