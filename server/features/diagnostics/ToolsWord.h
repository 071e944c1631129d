#pragma once

#include "document/ToolVerdict.h"

namespace mlird::features {

/// Puts the tool's problems in the place of the engine's errors. Until the tool has seen the latest
/// edit its last problems stay, and of the engine's errors only those show that it has not yet
/// overruled. Before the first edit, none do.
std::vector<Problem> giveToolTheLastWord(const Snapshot &snapshot, const ToolVerdict &tool,
                                         ArrayRef<Problem> ours);

} // namespace mlird::features
