#pragma once

#include "worker/Router.h"

namespace mlird::index {

/// Has a worker answer the questions about a workspace.
void serve(worker::Router &router);

} // namespace mlird::index
