#pragma once

#include "engine/api/Messages.h"
#include "llvm/ADT/STLFunctionalExtras.h"

// A project's own opt tool, in the engine's place. It may be of any version of MLIR, so it gets
// only flags that all of them have. These block, and belong in a throw-away process.

namespace mlird::engine::tool {

Verdict check(const CheckWithTool &request, const Setup &setup);
Transformed transform(const Transform &request, const Setup &setup,
                      llvm::function_ref<void(Progress)> report);
Tried tryCommand(const TryCommand &request);
Described listPasses(const ListPasses &request);
Converted convert(const Convert &request, const Setup &setup);

} // namespace mlird::engine::tool
