#pragma once

#include "engine/api/Tests.h"

namespace mlird::engine::lit {

/// Starts the driver in `driver/`, which has LLVM's lit run the test, and waits for it.
TestResult runTest(const RunTest &request);

FoundTests findTests(const FindTests &request);

} // namespace mlird::engine::lit
