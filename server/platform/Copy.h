#pragma once

#include "platform/Socket.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <sys/types.h>

namespace mlird::platform {

/// Has a copy of this process, which must have one thread, do some work while this one goes on.
class Copy {
public:
  explicit Copy(llvm::function_ref<std::string()> work);
  Copy(const Copy &) = delete;
  ~Copy();

  /// Waits for what the work returns. Nothing if the copy died, or could not be made.
  std::optional<std::string> result();

private:
  Socket socket;
  pid_t pid = -1;
};

} // namespace mlird::platform
