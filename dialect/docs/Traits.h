#pragma once

#include "dialect/docs/Entry.h"

// What follows from the traits of an op that only TableGen describes.

namespace mlird::docs {

/// Whether its regions may use a value above its definition.
inline bool mayHaveGraphRegions(const Entry &op) {
  return op.hasTrait("RegionKindInterface") || op.hasTrait("HasOnlyGraphRegion");
}

/// Whether C++ reads some of its text, and so may build more than the text shows.
inline bool isPartlyParsedInCpp(const Entry &op) {
  return op.format.empty() || op.hasCustomSyntax || llvm::StringRef(op.format).contains("custom<");
}

} // namespace mlird::docs
