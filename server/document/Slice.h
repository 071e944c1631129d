#pragma once

#include "document/Snapshot.h"
#include "text/Excerpt.h"

namespace mlird {

/// A part of a chunk that MLIR can parse by itself.
struct Slice {
  Excerpt excerpt;
  /// The symbols that it refers to and lacks, since they have errors or unknown ops.
  std::vector<std::string> omitted;
  /// Where in the text the ops and aliases are that it has whole, in order.
  std::vector<Range> whole;
};

Slice sliceChunk(const Snapshot &snapshot, const syntax::Chunk &chunk);

struct SliceOptions {
  /// A compiler verifies all that it is given, so nothing can be left out for it.
  bool forCompiler = false;
  /// Also those who use the op's symbol: a pass may remove or specialize a function without them.
  bool withUsers = false;
  /// Also the lists of what its module runs before and after `main`.
  bool withConstructors = false;
};

/// An op, the ops around it without their other contents, and the symbols and aliases that it
/// needs. So neither the size of the rest nor its errors, which are among `problems`, matter.
Slice sliceAround(const Snapshot &snapshot, Item &op, ArrayRef<Problem> problems,
                  SliceOptions options = {});

/// The same for several ops of one chunk, with their aliases and with no other symbol or resource.
Slice sliceAlone(const Snapshot &snapshot, ArrayRef<Item *> ops);

/// Several ops of one chunk, with all that a verifier needs of the rest. Of a `func.func` that they
/// refer to, that is only its declaration.
Slice sliceForVerifier(const Snapshot &snapshot, ArrayRef<Item *> ops);

} // namespace mlird
