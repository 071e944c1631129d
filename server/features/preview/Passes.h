#pragma once

#include "features/Document.h"

namespace mlird::features {

/// The name and description of each pass that a preview can run; or why they are not known.
struct Passes {
  std::vector<std::pair<std::string, std::string>> passes;
  std::string error;
};

/// Calls `done` at once, or from the pool if a project's tool must be asked, for as long as the job
/// lives.
std::unique_ptr<Job> listPasses(const Document &document, std::function<void(Passes)> done);

} // namespace mlird::features
