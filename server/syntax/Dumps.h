#pragma once

#include "syntax/Tree.h"

// A log of `--mlir-print-ir-after-all` and its like: dumps of IR, each under a header that also
// separates chunks, and whatever else the tool has printed between them.

namespace mlird::syntax {

struct DumpHeader {
  /// Its flag, if the header has that; else its class.
  std::string pass;
  bool isBefore = false, failed = false;
  /// The symbol of the op that the pass ran on, where the whole module is printed; or empty.
  std::string scope;
};

std::optional<DumpHeader> readDumpHeader(StringRef marker);

/// The header of a chunk in a few words, such as `before cse`; empty for a chunk that is no dump.
std::string dumpedPass(const Tree &tree, const Chunk &chunk);

/// Where the IR ends in the text between two headers, and other output starts.
Offset endOfLoggedIr(const Text &text, Range body);

/// The flag that made a dump which MLIR cannot read back; empty if it can.
StringRef lossyFlagOf(const Tree &tree, const Chunk &chunk);

} // namespace mlird::syntax
