#pragma once

#include "engine/api/Messages.h"

namespace mlird::engine {

/// Runs a RUN line, after the earlier ones that it may share `%t` with. Tools are started directly,
/// never through a shell, and FileCheck is LLVM's library. It blocks, and changes directory.
TestResult runTest(const RunTest &request);

} // namespace mlird::engine
