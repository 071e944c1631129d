#pragma once

#include "engine/Environment.h"
#include "engine/api/Messages.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace mlird::engine {

/// Transforms copies of some text. It may never return, so it belongs in a throw-away process.
Transformed transform(const Environment &environment, const Transform &request,
                      llvm::function_ref<void(Progress)> report);

} // namespace mlird::engine
