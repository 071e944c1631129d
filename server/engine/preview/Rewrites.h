#pragma once

#include "engine/preview/Program.h"

// Each transforms a program's targets, and notes what changed.

namespace mlird::engine {

/// Runs folders, materializes and deduplicates constants, and drops those that this leaves unused.
bool fold(Program &program);

/// Runs MLIR's canonicalizer on a function or module, and its patterns alone on smaller targets.
bool canonicalize(Program &program);

} // namespace mlird::engine
