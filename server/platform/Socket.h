#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <chrono>
#include <optional>

namespace mlird::platform {

/// One end of a connection to another process, which carries whole messages.
class Socket {
public:
  explicit Socket(int descriptor = -1) : descriptor(descriptor) {}
  Socket(Socket &&other) noexcept { *this = std::move(other); }
  Socket &operator=(Socket &&other) noexcept;
  ~Socket();
  static std::pair<Socket, Socket> makePair();

  /// Blocks. False if the other end is gone, or has stopped reading.
  bool send(llvm::StringRef message, llvm::StringRef continuation = {});
  /// Reads what has arrived, or waits for something. False if the other end is gone.
  bool read();
  /// The next message that has arrived whole.
  std::optional<std::string> takeMessage();

  int fd() const { return descriptor; }

private:
  int descriptor = -1;
  /// What has been read and not taken; and the start of a long message, in room for all of it.
  std::string received, longMessage;
  size_t missingBytes = 0;
};

/// The indices of the sockets that can be read, once there is one or the time is up.
std::vector<size_t> waitForAny(llvm::ArrayRef<const Socket *> sockets,
                               std::optional<std::chrono::milliseconds> timeout);

} // namespace mlird::platform
