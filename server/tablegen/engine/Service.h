#pragma once

#include "engine/Environment.h"
#include "worker/Router.h"

namespace mlird::tablegen {

/// Has a worker answer the requests about `.td` files.
void serve(const engine::Environment &environment, worker::Router &router);

} // namespace mlird::tablegen
