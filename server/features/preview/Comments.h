#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// The comments that speak of an op: the lines right above it, and one at the end of its last line.
struct Comments {
  Comments() = default;
  /// Directives for FileCheck and its like are left out, since their order matters.
  Comments(const Text &text, Range op);

  std::vector<Range> above;
  /// With the space before it; or empty.
  Range trailing;
};

/// Puts the comments that an edit would take away on lines of their own, before its new text. Those
/// in `moved` are written elsewhere.
void keepComments(const Text &text, Edit &edit, ArrayRef<Range> moved);

} // namespace mlird::features
