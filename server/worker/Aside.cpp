#include "worker/Aside.h"

#include "platform/Copy.h"

namespace mlird::worker {

Task<std::optional<std::string>> runAside(Pool &pool, std::function<std::string()> work) {
  constexpr std::chrono::seconds longestSilence(30);
  platform::Copy copy(work);
  platform::Socket &socket = copy.connection();
  if (socket.fd() < 0)
    co_return std::nullopt;
  while (co_await pool.untilReadable(socket, longestSilence)) {
    if (!socket.read())
      break;
    if (std::optional<std::string> result = socket.takeMessage())
      co_return result;
  }
  co_return std::nullopt;
}

} // namespace mlird::worker
