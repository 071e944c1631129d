#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// Runs a RUN line in a process of its own, and then removes `scratchFolder`. It runs what the text
/// says, so the caller must have the user's trust and request. The snapshot need not outlive it.
Task<engine::TestResult> runTest(worker::Pool &pool, const Snapshot &snapshot, uint32_t line,
                                 std::string scratchFolder);

} // namespace mlird::features
