#pragma once

#include "document/Document.h"
#include "engine/api/Proof.h"

namespace mlird::features {

struct Compared {
  /// With its `@`.
  std::string function;
  engine::Comparison comparison;
};

/// Holds each function of `before` against that of the same name in `after`. Both must be settled,
/// and stay as they are. Each comparison may take about so many `seconds`.
Task<std::vector<Compared>> compareFunctions(const Document &before, const Document &after,
                                             uint32_t seconds);

} // namespace mlird::features
