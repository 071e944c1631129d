#pragma once

#include "engine/preview/Program.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"

// Each transforms a program's targets, and notes what changed.

namespace mlird::engine {

/// Runs folders, materializes and deduplicates constants, and drops those that this leaves unused.
bool fold(Program &program);

/// Runs MLIR's canonicalizer on a function or module, and its patterns alone on smaller targets.
bool canonicalize(Program &program);

/// What `canonicalize` listens with.
std::unique_ptr<mlir::RewriterBase::Listener> makeRecorder(Program &program);
/// MLIR's pass, with its own defaults and a listener.
std::unique_ptr<mlir::Pass> makeCanonicalizer(mlir::RewriterBase::Listener *listener);
bool runCanonicalizer(mlir::Operation *isolated, mlir::RewriterBase::Listener &listener);

} // namespace mlird::engine
