#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// The data that the key in a `dense_resource<key>` names, at the end of its chunk.
struct Resource {
  /// Empty if the chunk has no data for it.
  Range key;
  uint64_t bytes = 0;
  uint32_t alignment = 0;
};

/// Nothing unless the token is such a key.
std::optional<Resource> resourceAt(const Snapshot &snapshot, const Item &item, const Token &token);

} // namespace mlird::features
