#pragma once

#include "features/Document.h"

namespace mlird::features {

/// The pass that a chunk of a `--mlir-print-ir-after-all` log is the dump of; empty for other
/// chunks.
std::string dumpedPass(const Document &document, const syntax::Chunk &chunk);

struct DumpStep {
  std::string pass;
  Range marker;
  /// The dumped op as it was last seen, alone or inside another; empty if it never was.
  std::string before, after;
  uint32_t ops = 0;
};

std::vector<DumpStep> dumpSteps(const Document &document);

} // namespace mlird::features
