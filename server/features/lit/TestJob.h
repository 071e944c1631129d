#pragma once

#include "features/Document.h"

namespace mlird::features {

/// Runs a RUN line in a process of its own. Destroying it ends that process and its tools.
/// It runs what the text says, so the caller must have the user's trust and request.
class TestJob {
public:
  /// `done` is called once, from the pool, and may destroy the job.
  TestJob(const Document &document, uint32_t line, std::string scratchFolder,
          std::function<void(engine::TestResult)> done);
  ~TestJob();

private:
  std::string scratchFolder;
  std::optional<Job> job;
};

} // namespace mlird::features
