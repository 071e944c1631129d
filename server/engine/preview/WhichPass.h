#pragma once

#include "engine/Environment.h"
#include "engine/api/Running.h"

namespace mlird::engine {

PassesForOp findPassesForOp(const Environment &environment, const WhichPass &request);

} // namespace mlird::engine
