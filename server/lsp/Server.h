#pragma once

#include "features/Document.h"

namespace mlird::lsp {

struct ServerOptions {
  bool delimited = false, pretty = false;
  /// Finishes all work for one message before it reads the next, so that the output is repeatable.
  bool synchronous = false;
  std::string version;
  std::string scratchFolder;
};

/// Speaks LSP on standard input and output until told to stop. Returns the exit status.
int runServer(features::Toolkit &toolkit, const features::UserSettings &user,
              const ServerOptions &options);

} // namespace mlird::lsp
