#pragma once

#include "features/Addons.h"
#include "project/Projects.h"

namespace mlird::lsp {

struct Workspace;

struct ServerOptions {
  bool delimited = false, pretty = false;
  /// Finishes all work for one message before it reads the next, so that the output is repeatable.
  bool synchronous = false;
  std::string version;
  std::string scratchFolder;
  /// Each adds the requests of another folder.
  std::vector<void (*)(Workspace &)> moreHandlers;
};

/// Speaks LSP on standard input and output until told to stop. Returns the exit status.
int runServer(Toolkit &toolkit, project::Projects &projects, const features::Addons &addons,
              const ServerOptions &options);

} // namespace mlird::lsp
