#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// The terminator that a problem of this item shows to be missing, if any.
std::optional<StringRef> findMissingTerminator(const Snapshot &snapshot, const Item &item,
                                               const Problem &problem);

} // namespace mlird::features
