#pragma once

#include "engine/preview/Program.h"

namespace mlird::engine {

/// Inlines the calls among a program's targets, and notes why each one that stays does. A module
/// gets MLIR's inliner pass, which also simplifies; smaller targets get nothing but the inlining.
bool inlineCalls(Program &program);

} // namespace mlird::engine
