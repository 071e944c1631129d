#include "platform/Copy.h"

#include "llvm/Support/Errno.h"

#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mlird::platform {

void Copy::dismiss() const {
  if (pid > 0)
    kill(pid, SIGKILL);
}

Copy::Copy(llvm::function_ref<std::string()> work) {
  auto [ours, theirs] = Socket::makePair();
  socket = std::move(ours);
  if (socket.fd() < 0 || (pid = fork()) != 0)
    return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  socket = Socket();
  // The frames above are a copy of its maker's, so no exception may reach them.
  try {
    theirs.send(work());
    // Wait to be killed. Exiting now could keep the parent off this core while memory is freed.
    theirs.read();
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

Copy::~Copy() {
  if (pid <= 0)
    return;
  dismiss();
  llvm::sys::RetryAfterSignal(-1, waitpid, pid, nullptr, 0);
}

std::optional<std::string> Copy::result() {
  while (socket.read())
    if (std::optional<std::string> message = socket.takeMessage())
      return message;
  return std::nullopt;
}

} // namespace mlird::platform
