#pragma once

#include "project/Project.h"

namespace mlird::tablegen {

/// Upstream's language server for PDLL, and where the includes of a file are.
struct PdllServer {
  std::string program;
  std::vector<std::string> includeFolders;
};

Task<PdllServer> findPdllServer(worker::Pool &pool, std::shared_ptr<const project::Project> project,
                                std::string path);

} // namespace mlird::tablegen
