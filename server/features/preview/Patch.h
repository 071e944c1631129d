#pragma once

#include "features/preview/Preview.h"

namespace mlird::features {

/// The edits that do to an op in the document what a preview did to its print. Ops that are the
/// same in both prints are not touched, nor are comments. Nothing if the three do not line up.
std::optional<std::vector<Edit>> patch(const Snapshot &snapshot, const Item &op,
                                       const Preview &preview);

} // namespace mlird::features
