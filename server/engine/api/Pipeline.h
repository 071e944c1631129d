#pragma once

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace mlird::engine {

struct PipelineStep {
  /// As the pipeline names it, without options.
  std::string pass;
  /// The pass with its options, nested as in the pipeline, but without the outermost module.
  std::string text;
};

/// A pipeline without its outermost `builtin.module(...)`, if it has that.
llvm::StringRef withoutAnchor(llvm::StringRef pipeline);

/// One step for each pass that a textual pipeline names.
std::vector<PipelineStep> splitPipeline(llvm::StringRef pipeline);

} // namespace mlird::engine
