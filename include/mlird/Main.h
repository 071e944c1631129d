#pragma once

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlird {

/// The whole of the `mlird` program, which knows the dialects of `registry` beside all of
/// upstream's. Call it from `main`, before starting any thread. Returns the exit status.
int runMain(int argc, char **argv, const mlir::DialectRegistry &registry);

} // namespace mlird
