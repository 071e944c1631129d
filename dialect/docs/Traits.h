#pragma once

#include "dialect/docs/Entry.h"

// What follows from the traits of an op that only TableGen describes.

namespace mlird::docs {

/// Whether it may go if nothing uses it, leaving its regions aside.
inline bool hasNoEffects(const Entry &op) {
  return std::ranges::count(op.traits, "Pure") + std::ranges::count(op.traits, "NoMemoryEffect") >
         0;
}

/// Whether its regions may use a value above its definition.
inline bool mayHaveGraphRegions(const Entry &op) {
  return op.hasTrait("RegionKindInterface") || op.hasTrait("HasOnlyGraphRegion");
}

} // namespace mlird::docs
