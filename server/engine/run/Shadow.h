#pragma once

#include "engine/run/Executable.h"
#include "platform/Copy.h"

namespace mlird::engine::run {

/// Finds what is undefined in a run. A copy of the process makes the same run with other junk, and
/// what differs between the two has come from that. Make it before the run itself.
class Shadow {
public:
  /// The copy may write only in `scratchFolder`, so that the program's effects happen once.
  Shadow(const Executable &executable, llvm::ArrayRef<Array> inputs, unsigned seconds,
         const std::string &scratchFolder);

  /// Marks the undefined elements of a run's values, and returns notes for the user.
  std::vector<std::string> compareWith(Execution &execution);

private:
  platform::Copy withOtherJunk;
  /// For a program that may read a clock or the like: what differs here too is not undefined.
  std::optional<platform::Copy> withSameJunk;
  /// Tells poison from memory that was never written.
  std::optional<platform::Copy> withOtherPoison;
};

} // namespace mlird::engine::run
