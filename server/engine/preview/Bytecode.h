#pragma once

#include "engine/Environment.h"
#include "engine/api/Messages.h"

namespace mlird::engine {

/// Bytecode is given out only if it reads back as the same IR. For a throw-away process.
Converted convert(const Environment &environment, const Convert &request);

} // namespace mlird::engine
