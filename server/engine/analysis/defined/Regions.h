#pragma once

#include "engine/analysis/defined/Reading.h"

namespace mlird::engine {

/// Checks the number of blocks in the regions of a project's op, and how each ends.
void checkRegions(ChunkState &state, const Node &node, const docs::Entry &definition,
                  std::vector<Finding> &findings);

/// The name of the op that `owner` may mean by a C++ class; that class if there is none.
std::string opNameOfClass(const docs::Index &docs, const docs::Entry &owner, StringRef className);

} // namespace mlird::engine
