#pragma once

#include "engine/preview/Program.h"

namespace mlird::engine {

/// Prints a program as MLIR does, but with the user's names for values, blocks and aliases, so that
/// two prints differ only where the IR does.
Printed printProgram(Program &program, bool elideConstants);

/// Prints a whole program as `mlir-opt` does.
Printed printPlainly(Program &program);

} // namespace mlird::engine
