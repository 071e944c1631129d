#pragma once

#include "dialect/docs/Index.h"
#include "features/amdgpu/ChipOracle.h"

namespace mlird::features {

/// What all documents share.
struct Toolkit {
  const docs::Index &docs;
  worker::Pool &pool;
  /// Whether the program has dialects beside upstream's built in.
  bool hasOwnDialects = false;
  ChipOracle chips{pool};
};

} // namespace mlird::features
