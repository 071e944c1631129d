#pragma once

#include "engine/api/Tests.h"
#include "project/Project.h"

namespace mlird::features {

/// Has lit run a test in a process of its own, with the project's settings, and then removes the
/// scratch folder. It runs what the text says, so the caller must have the user's trust and
/// request.
Task<engine::TestResult> runTest(worker::Pool &pool, const project::Configuration &configuration,
                                 engine::RunTest request);

} // namespace mlird::features
