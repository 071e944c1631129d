#pragma once

#include "engine/api/Running.h"
#include "features/preview/Descent.h"

namespace mlird::features {

/// Runs a function that needs its project's compiler: to lower its dialects, or for the passes to
/// compare. The request and the result are those of the engine, in terms of the request's piece.
Task<worker::Result<engine::Ran>> runThroughCompiler(worker::Pool &pool, const Snapshot &snapshot,
                                                     engine::RunFunction request,
                                                     worker::milliseconds timeLimit);

} // namespace mlird::features
