#pragma once

#include "engine/preview/Program.h"

namespace mlird::engine {

/// Writes the text's aliases where MLIR has spelled out their values. With `define`, those that
/// this brings in are defined at the top.
void restoreAliases(Printed &printed, const Program &program, bool define);

} // namespace mlird::engine
