#pragma once

#include "engine/analysis/defined/Reading.h"

namespace mlird::engine {

/// Checks the number of blocks in the regions of a project's op, and how each ends.
void checkRegions(ChunkState &state, const Node &node, const schema::Definition &definition,
                  std::vector<Finding> &findings);

/// The name of the op that `owner` may mean by a C++ class; that class if there is none.
std::string opNameOfClass(const schema::Index &schema, const schema::Definition &owner,
                          StringRef className);

} // namespace mlird::engine
