#pragma once

#include <source_location>

namespace mlird::platform {

/// Logs a bug of mlird's own, and abandons the work. Under `runGuarded` it is a fault of the kind
/// `OwnBug`. Anywhere else the process ends.
[[noreturn]] void breakInvariant(const char *statement, std::source_location place);

} // namespace mlird::platform

namespace mlird {

/// States what our own code guarantees, whatever the input. It is checked in every build, so the
/// condition must be cheap.
inline void invariant(bool holds, const char *statement,
                      std::source_location place = std::source_location::current()) {
  if (!holds) [[unlikely]]
    platform::breakInvariant(statement, place);
}

} // namespace mlird
