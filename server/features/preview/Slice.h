#pragma once

#include "document/Snapshot.h"
#include "text/Excerpt.h"

namespace mlird::features {

/// A part of a chunk that MLIR can parse by itself.
struct Slice {
  Excerpt excerpt;
  /// The symbols that it refers to and lacks, since they have errors or unknown ops.
  std::vector<std::string> omitted;
};

Slice sliceChunk(const Snapshot &snapshot, const syntax::Chunk &chunk);

/// An op, the ops around it without their other contents, and the symbols and aliases that it
/// needs. So neither the size of the rest nor its errors, which are among `problems`, matter.
Slice sliceAround(const Snapshot &snapshot, Item &op, ArrayRef<Problem> problems,
                  bool forTool = false);

} // namespace mlird::features
