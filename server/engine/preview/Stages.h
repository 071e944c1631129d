#pragma once

#include "engine/preview/Program.h"

namespace mlird::engine {

/// One step of a transformation.
struct Stage {
  std::string name;
  std::function<bool(Program &)> run;
  /// If it runs a transform schedule: the name of that sequence.
  std::string schedule;
};

/// What is wrong with a pipeline; or nothing.
std::optional<std::string> checkPipeline(llvm::StringRef pipeline);

std::vector<Stage> stagesOf(const Transform &request);

/// One for each op at the top of a schedule. None if it cannot be run so.
std::vector<Stage> stagesOfSchedule(Program &program, llvm::StringRef name);

} // namespace mlird::engine
