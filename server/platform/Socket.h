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
  /// Both are closed, and `errno` says why, if none can be made.
  static std::pair<Socket, Socket> makePair();
  /// To the socket at a path, which may not be there yet. It is closed if that does not come.
  static Socket connectTo(const std::string &path, std::chrono::milliseconds patience);

  /// Blocks until all is sent, or the other end is gone.
  void send(llvm::StringRef message);
  /// Sends as much as fits, and leaves the rest to `flush`. Neither blocks.
  void post(llvm::StringRef message, llvm::StringRef continuation = {});
  void flush();
  bool hasUnsent() const { return sentBytes < unsent.size(); }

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
  /// What `post` has left over, and how much of that has gone since.
  std::string unsent;
  size_t sentBytes = 0;
};

struct Ready {
  size_t index;
  /// Otherwise it only has room for what is unsent.
  bool canRead;
};

/// The sockets that are ready, once there is one or the time is up.
std::vector<Ready> waitForAny(llvm::ArrayRef<const Socket *> sockets,
                              std::optional<std::chrono::milliseconds> timeout);

} // namespace mlird::platform
