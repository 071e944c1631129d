#pragma once

#include "problem/Problem.h"
#include "text/Text.h"

namespace mlird::engine::lit {

/// What lit's output says of the RUN line that failed, each at its place in the test. There is at
/// least one: what has no place in the test is put on that RUN line.
std::vector<Problem> readFailures(StringRef output, StringRef path, const Text &text);

} // namespace mlird::engine::lit
