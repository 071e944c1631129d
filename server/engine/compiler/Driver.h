#pragma once

#include "engine/api/Messages.h"
#include "engine/compiler/Complaints.h"
#include "platform/Process.h"

namespace mlird::engine::compiler {

using Flags = std::vector<std::string>;

inline constexpr char allowUnregistered[] = "--allow-unregistered-dialect",
                      splitInput[] = "--split-input-file",
                      printGeneric[] = "--mlir-print-op-generic",
                      printLocations[] = "--mlir-print-debuginfo";

struct Run {
  bool succeeded = false;
  std::string output;
  /// What it reported, at offsets of the source, or `nowhere`.
  std::vector<Problem> problems;
  /// Why it failed, if its problems do not say.
  std::optional<Problem> failure;
  bool hasCrashed = false, hasStarted = true;
  Stack stack;

  /// The failure or the first error, of a run that did not succeed.
  const Problem &reason() const;
};

/// Runs a compiler as one runs an opt tool, whether it is one or Python bindings. It gets only
/// flags that every version of MLIR has.
class Driver {
public:
  /// `folder` has the sockets of bindings.
  Driver(Compiler compiler, const Setup &setup, std::string folder);

  /// The compiler gets the setup's plugins and IRDL only if it turns out to lack something, since a
  /// dialect that it has already would clash. `origin` is the `Source::originFile`, if the input's
  /// locations name that.
  Run run(const Flags &flags, StringRef input, const Text *origin = nullptr);
  /// Has a process wait for the input of the next run with these flags.
  void startAhead(const Flags &flags);
  /// Keeps bindings loaded. It returns only if their process ends.
  void serveBindings() const;

  const Compiler compiler;

private:
  platform::Finished finish(const Flags &flags, StringRef input);
  platform::Finished askBindings(const Flags &flags, StringRef input) const;
  Run runOnce(const Flags &flags, StringRef input, const Text *origin);

  Flags loading;
  std::string socket;
  /// With their flags, the oldest first.
  std::vector<std::pair<Flags, std::unique_ptr<platform::Program>>> waiting;
};

} // namespace mlird::engine::compiler
