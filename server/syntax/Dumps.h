#pragma once

#include "syntax/Tree.h"

namespace mlird::syntax {

/// The pass that a chunk of a `--mlir-print-ir-after-all` log is the dump of; empty for other
/// chunks.
std::string dumpedPass(const Tree &tree, const Chunk &chunk);

} // namespace mlird::syntax
