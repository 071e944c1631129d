#pragma once

#include "features/preview/Preview.h"

namespace mlird::features {

struct PreviewAction {
  /// Such as "inline this call".
  std::string what;
  TransformKind kind;
  Range range;
};

/// The previews that make sense for a cursor or a selection; none in a function with an error.
std::vector<PreviewAction> previewActions(const Document &document, Range range,
                                          bool mayUseTool = true);

} // namespace mlird::features
