#pragma once

#include "engine/api/Messages.h"

// Bufferization fails at an op that only suffers from a copy. The cause is a read that conflicts
// with a write, which the pass marks in the IR if it is asked to.

namespace mlird::features {

/// The pipeline that marks the conflicts, if `failedPass` is the one that bufferizes; else empty.
std::string pipelineForConflicts(llvm::StringRef pipeline, llvm::StringRef failedPass);

/// Notes on those that are marked, and whose write is near the op that has failed.
std::vector<engine::Remark> explainConflicts(const engine::Printed &marked,
                                             const engine::Remark &failure);

} // namespace mlird::features
