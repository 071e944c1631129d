#pragma once

#include "engine/api/Messages.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

namespace mlird::engine {

struct PipelineStep {
  /// As the pipeline names it, without options.
  std::string pass;
  /// The pass with its options, nested as in the pipeline, but without the outermost module.
  std::string text;

  /// The names of the ops that it is nested in, the outermost first.
  std::vector<std::string> anchors;

  bool isNested() const { return !anchors.empty(); }
  /// What stands in the braces of a step that is not nested.
  llvm::StringRef options() const;
};

/// A pipeline without its outermost `builtin.module(...)`, if it has that.
llvm::StringRef withoutAnchor(llvm::StringRef pipeline);

/// One step for each pass that a textual pipeline names.
std::vector<PipelineStep> splitPipeline(llvm::StringRef pipeline);

/// The textual pipeline of some of the steps of another, anchored if that is.
std::string joinSteps(llvm::StringRef pipeline, llvm::ArrayRef<PipelineStep> steps);

/// What an opt tool runs for a transformation. It has no pass that only folds, so that is
/// canonicalization with no patterns, which also drops dead ops.
std::string pipelineOf(const Transform &request);

/// The arguments that make an opt tool run some of the steps of a pipeline.
std::vector<std::string> flagsFor(llvm::StringRef pipeline, llvm::ArrayRef<PipelineStep> steps);

/// Those that make it load a project's plugins and IRDL.
std::vector<std::string> flagsToLoad(const Setup &setup);

/// What a sentence calls a pattern, given the name of its C++ class.
std::string describePattern(llvm::StringRef debugName);
/// That class alone, with no namespace and no arguments; or empty.
std::string classOfPattern(llvm::StringRef debugName);

} // namespace mlird::engine
