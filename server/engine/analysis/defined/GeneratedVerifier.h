#pragma once

#include "engine/analysis/defined/Reading.h"

// What the verifier that TableGen generates for an op would check, in its words. Each adds one
// finding at most, and none for a constraint whose answer is unknown.

namespace mlird::engine {

/// `'acme.op' op ` and a message, on the op's name.
Finding complaint(const Item &op, const std::string &message);

void verifyReading(ChunkState &state, const Item &op, const schema::Definition &definition,
                   const Reading &reading, std::vector<Finding> &findings);

/// For an op in the generic form, which MLIR has parsed.
void verifyGeneric(ChunkState &state, const Node &node, const schema::Definition &definition,
                   std::vector<Finding> &findings);

} // namespace mlird::engine
