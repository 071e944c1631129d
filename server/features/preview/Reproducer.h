#pragma once

#include "features/preview/Preview.h"

namespace mlird::features {

std::string quotedForShell(StringRef word);

/// A command that runs a pipeline on a file, and a RUN line that does.
std::string commandFor(StringRef pipeline, StringRef path);
std::string runLineFor(StringRef pipeline);

/// Two ways to repeat a failure without mlird.
struct Reproducer {
  /// A lit test; and a shell's command, which holds the IR.
  std::string test, command;
};

/// `tool` is the project's, or empty.
Reproducer writeReproducer(StringRef tool, StringRef pipeline, StringRef ir);

/// The textual pipeline that does, or comes closest to, what a preview does.
std::string pipelineOf(const PreviewRequest &request);

/// A pipeline that a text brings with it, and where.
struct OwnPipeline {
  Range range;
  std::string pipeline;
};

/// Those of the `mlir_reproducer` resources, which MLIR writes when a pass fails.
std::vector<OwnPipeline> findReproducers(const Snapshot &snapshot);
/// For each transform schedule, the pass that runs it.
std::vector<OwnPipeline> findSchedules(const Snapshot &snapshot);

} // namespace mlird::features
