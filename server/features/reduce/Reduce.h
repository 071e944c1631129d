#pragma once

#include "features/preview/Reproducer.h"
#include "features/preview/ToolCommands.h"

namespace mlird::features {

struct Reduced : Reproducer {
  /// Of the IR.
  uint32_t lines = 0, originalLines = 0;
};

/// Cuts down the IR and the pipeline of a preview that fails, or that changes what a function does,
/// for as long as it fails in the same way: in the real tool too, if that fails on the whole.
/// `onBetter` gets each result on the way, so that cancelling loses nothing.
Task<llvm::Expected<Reduced>> reduce(Revision revision, PreviewRequest request,
                                     std::function<void(const Reduced &)> onBetter);

} // namespace mlird::features
