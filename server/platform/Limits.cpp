#include "platform/Limits.h"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace mlird::platform {

void raiseDescriptorLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

void widenInput() { fcntl(STDIN_FILENO, F_SETPIPE_SZ, 1 << 20); }

std::string describeShortage(int error) {
  return error == EMFILE   ? "too many files are open (see ulimit -n)"
         : error == EAGAIN ? "no more processes can be started (see ulimit -u)"
                           : std::strerror(error);
}

} // namespace mlird::platform
