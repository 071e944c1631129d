#pragma once

#include "syntax/Item.h"
#include "llvm/ADT/StringMap.h"

namespace mlird::syntax {

/// The data that the key in a `dense_resource<key>` names, at the end of its chunk.
struct Resource {
  /// Empty if the chunk has no data for it.
  Range key;
  uint64_t bytes = 0;
  uint32_t alignment = 0;
};

/// Those of a chunk, by key.
llvm::StringMap<Resource> findResources(const Text &text, const Region &chunk);

} // namespace mlird::syntax
