#pragma once

#include "document/Snapshot.h"
#include "syntax/lit/RunLines.h"

namespace mlird::features {

/// The first opt tool of a RUN line, as a debugger is to start it.
struct DebugCommand {
  /// For a shell.
  std::string withGdb() const;

  std::string program, folder;
  std::vector<std::string> arguments;
};

/// Whether the line starts with an opt tool that reads the test.
bool mayBeDebugged(const syntax::RunLine &line);
/// `temporary` stands for `%t`.
llvm::Expected<DebugCommand> debugCommandOf(const Snapshot &snapshot, const syntax::RunLine &line,
                                            StringRef temporary);

} // namespace mlird::features
