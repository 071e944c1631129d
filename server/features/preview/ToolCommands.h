#pragma once

#include "features/preview/Preview.h"

// Commands that repeat a preview without mlird. The real tool runs each before the user gets it.

namespace mlird::features {

std::string quotedForShell(StringRef word);

/// Two ways to repeat a failure.
struct Reproducer {
  /// A lit test; and a shell's command, which holds the IR.
  std::string test, command;
  /// A sentence on what the real tool does with them, or on why they are untried.
  std::string trial;
  bool failsAlike = false;
  /// The real tool's name, and what it prints if it succeeds.
  std::string tool, output;
};

/// For `ir` and a `pipeline` on which the engine, or the project's tool, fails as in `failure`. A
/// tool that takes longer than `timeLimit` hangs.
Task<Reproducer> reproduce(worker::Pool &pool, std::shared_ptr<const project::Project> project,
                           const Preview &failure, std::string pipeline, std::string ir,
                           worker::milliseconds timeLimit);

struct LoweringCommands {
  /// It repeats the preview, and holds the IR unless the file has just that.
  std::string command;
  /// It lowers the whole file; empty if no pipeline was found that does.
  std::string runLine;
  std::string trial;
};

/// For a preview of `Lower` that has found a pipeline. The command calls the file `path`.
Task<LoweringCommands> commandsForLowering(worker::Pool &pool, const Snapshot &snapshot,
                                           const Preview &preview, std::string path);

} // namespace mlird::features
