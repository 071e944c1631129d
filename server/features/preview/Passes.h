#pragma once

#include "project/Project.h"

namespace mlird::features {

struct Pass {
  std::string name, description;
};

/// The passes that a preview can run. A project's tool is asked for its own.
Task<llvm::Expected<std::vector<Pass>>> listPasses(worker::Pool &pool,
                                                   std::shared_ptr<const project::Project> project);

} // namespace mlird::features
