#pragma once

#include "features/preview/Preview.h"

namespace mlird::features {

struct PreviewAction {
  /// Such as "inline this call".
  std::string what;
  TransformKind kind;
  Range range;
};

struct Addons;

/// `@f`, or `this module`.
std::string nameInTitle(const Item &function);

/// The previews that make sense for a cursor or a selection; none in a function that has an error
/// among `problems`.
std::vector<PreviewAction> previewActions(const Snapshot &snapshot, ArrayRef<Problem> problems,
                                          Range range, const Addons &addons);

} // namespace mlird::features
