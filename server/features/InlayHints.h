#pragma once

#include "document/Revision.h"

namespace mlird::features {

struct InlayHint {
  enum Kind : uint8_t { Type, Constant, AttributeName };
  Offset offset;
  Kind kind;
  std::string label;
};

struct InlayHintOptions {
  bool types = true, constants = true, attributeNames = true, ranges = false;
};

/// In order. Types and constants are missing while the engine is busy.
Task<std::vector<InlayHint>> inlayHints(const Revision &revision, Range range,
                                        InlayHintOptions options = {});

} // namespace mlird::features
