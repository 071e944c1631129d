#pragma once

#include "engine/Environment.h"
#include "engine/api/Running.h"

namespace mlird::engine::run {

/// It runs the user's program in this process, so that must be a throw-away one.
Ran runFunction(const Environment &environment, const RunFunction &request);

} // namespace mlird::engine::run
