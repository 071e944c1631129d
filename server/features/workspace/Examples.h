#pragma once

#include "features/completion/Completion.h"

namespace mlird::features {

/// Right after the name of an op whose syntax is C++: the rest of its uses in the workspace's
/// tests, with their values left to fill in. `word` is what is being completed.
Task<std::vector<Completion>> completeFromExamples(const Snapshot &snapshot, Range word);

} // namespace mlird::features
