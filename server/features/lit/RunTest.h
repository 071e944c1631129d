#pragma once

#include "engine/api/Tests.h"
#include "project/Project.h"
#include "syntax/lit/RunLines.h"

namespace mlird::features {

/// Has lit run a test in a process of its own, with the project's settings, and then removes the
/// scratch folder. It runs what the text says, so the caller must have the user's trust and
/// request.
Task<engine::TestResult> runTest(worker::Pool &pool, const project::Configuration &configuration,
                                 engine::RunTest request);

/// Whether a RUN line needs the project's own opt tool, with no build or setting to supply it.
bool needsBuild(const project::Configuration &configuration, llvm::StringRef test,
                const syntax::RunLine &line);

} // namespace mlird::features
