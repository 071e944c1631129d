#pragma once

#include "dialect/schema/Definition.h"

// What follows from the traits of an op that only TableGen describes.

namespace mlird::schema {

/// Whether its regions may use a value above its definition.
inline bool mayHaveGraphRegions(const Definition &op) {
  return op.hasTrait("RegionKindInterface") || op.hasTrait("HasOnlyGraphRegion");
}

/// Whether C++ reads some of its text, and so may build more than the text shows.
inline bool isPartlyParsedInCpp(const Definition &op) {
  return op.format.empty() || op.hasCustomSyntax || llvm::StringRef(op.format).contains("custom<");
}

} // namespace mlird::schema
