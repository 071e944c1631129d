#pragma once

#include "features/steps/Units.h"
#include "lsp/Fields.h"

namespace mlird::lsp {

/// What a step of a preview and one of a log both say.
struct StepSummary : features::Summary {
  std::string pass;
  bool changed;
  uint32_t ops;
};

/// Pairs of a line of the printed IR and the line of the document that its op came from.
using Origins = std::vector<std::array<uint32_t, 2>>;

} // namespace mlird::lsp
