#pragma once

#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

/// Runs one of MLIR's verifiers on one op, with no guard. `stage` is one of the three for
/// verifiers.
bool runVerifier(ChunkState &state, mlir::Operation &op, Finding::Stage stage,
                 bool skipsAttributes = false);

/// Whether the op or one of its attributes has a verifier for the symbols that it names.
bool hasSymbolVerifier(mlir::Operation &op);

} // namespace mlird::engine
