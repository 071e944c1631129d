#pragma once

#include "engine/preview/Program.h"

namespace mlird::engine {

/// MLIR prints no alias for what it does not know, while the text of kept ops has them. This makes
/// the rest use them too. With `define`, the definitions that are missing are put at the top.
void restoreAliases(Printed &printed, const Program &program, bool define);

} // namespace mlird::engine
