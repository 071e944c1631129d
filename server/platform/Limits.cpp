#include "platform/Limits.h"

#include <cerrno>
#include <cstring>
#include <sys/resource.h>

namespace mlird::platform {

void raiseDescriptorLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

std::string describeShortage(int error) {
  return error == EMFILE   ? "too many files are open (see ulimit -n)"
         : error == EAGAIN ? "no more processes can be started (see ulimit -u)"
                           : std::strerror(error);
}

} // namespace mlird::platform
