#pragma once

#include "engine/Environment.h"
#include "worker/Pool.h"

namespace mlird {

/// What a worker process runs: the engine, behind its messages.
worker::Pool::Handler serveEngine(const engine::Environment &environment);

} // namespace mlird
