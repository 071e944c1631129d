#pragma once

#include "features/preview/Preview.h"

namespace mlird::features {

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
