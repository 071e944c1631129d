#pragma once

#include "platform/Socket.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <sys/types.h>

namespace mlird::platform {

/// Has a copy of this process do some work while this one goes on. Only the calling thread is
/// copied, so the work must need no other.
class Copy {
public:
  explicit Copy(llvm::function_ref<std::string()> work);
  Copy(const Copy &) = delete;
  ~Copy();
  /// Has it start to end. That takes milliseconds, and only the destructor waits for it.
  void dismiss() const;

  /// Waits for what the work returns. Nothing if the copy died, or could not be made.
  std::optional<std::string> result();
  /// Where the result arrives, as one message, for a caller that must not wait.
  Socket &connection() { return socket; }

private:
  Socket socket;
  pid_t pid = -1;
};

} // namespace mlird::platform
