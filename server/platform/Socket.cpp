#include "platform/Socket.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <thread>
#include <unistd.h>

namespace mlird::platform {
namespace {

using Length = uint64_t;
constexpr size_t readBytes = 1 << 16;
/// A worker whose memory is corrupt can claim any length.
constexpr Length largestReservation = 1 << 30;

/// Gives what is left when the reader has no room and `flags` say not to wait; nothing if it is
/// gone.
llvm::StringRef sendSome(int descriptor, llvm::StringRef bytes, int flags = 0) {
  while (!bytes.empty()) {
    ssize_t sent = llvm::sys::RetryAfterSignal(-1, ::send, descriptor, bytes.data(), bytes.size(),
                                               MSG_NOSIGNAL | flags);
    if (sent < 0)
      return errno == EAGAIN ? bytes : "";
    bytes = bytes.drop_front(sent);
  }
  return bytes;
}

/// A message's length and its start. A small one goes in one piece, so that the reader wakes once.
std::string headOf(llvm::StringRef message, Length length) {
  return std::string(reinterpret_cast<const char *>(&length), sizeof length) +
         message.take_front(readBytes).str();
}

} // namespace

Socket &Socket::operator=(Socket &&other) noexcept {
  std::swap(descriptor, other.descriptor);
  std::swap(received, other.received);
  std::swap(longMessage, other.longMessage);
  std::swap(missingBytes, other.missingBytes);
  std::swap(unsent, other.unsent);
  std::swap(sentBytes, other.sentBytes);
  return *this;
}

Socket::~Socket() {
  if (descriptor >= 0)
    close(descriptor);
}

std::pair<Socket, Socket> Socket::makePair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return {Socket(), Socket()};
  return {Socket(ends[0]), Socket(ends[1])};
}

Socket Socket::connectTo(const std::string &path, std::chrono::milliseconds patience) {
  constexpr std::chrono::milliseconds interval(10);
  int file = -1;
  for (; (file = open(path.c_str(), O_PATH | O_CLOEXEC)) < 0 && patience.count() > 0;
       patience -= interval)
    std::this_thread::sleep_for(interval);
  // An address has only 108 bytes, and the path may be longer.
  sockaddr_un address{AF_UNIX};
  std::snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d", file);
  Socket connection(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  bool isConnected =
      connect(connection.descriptor, reinterpret_cast<sockaddr *>(&address), sizeof address) == 0;
  close(file);
  return isConnected ? std::move(connection) : Socket();
}

void Socket::send(llvm::StringRef message) {
  sendSome(descriptor, headOf(message, message.size()));
  sendSome(descriptor, message.substr(readBytes));
}

void Socket::post(llvm::StringRef message, llvm::StringRef continuation) {
  std::string head = headOf(message, message.size() + continuation.size());
  for (llvm::StringRef part : {llvm::StringRef(head), message.substr(readBytes), continuation})
    unsent += hasUnsent() ? part : sendSome(descriptor, part, MSG_DONTWAIT);
}

void Socket::flush() {
  sentBytes = unsent.size() -
              sendSome(descriptor, llvm::StringRef(unsent).substr(sentBytes), MSG_DONTWAIT).size();
  if (!hasUnsent()) {
    std::string().swap(unsent);
    sentBytes = 0;
  }
}

bool Socket::read() {
  std::array<char, readBytes> buffer;
  ssize_t count = llvm::sys::RetryAfterSignal(-1, ::read, descriptor, buffer.data(), buffer.size());
  llvm::StringRef bytes(buffer.data(), std::max<ssize_t>(count, 0));
  longMessage += bytes.take_front(missingBytes);
  received += bytes.substr(missingBytes);
  missingBytes -= std::min(missingBytes, bytes.size());
  return count > 0;
}

std::optional<std::string> Socket::takeMessage() {
  if (missingBytes == 0 && !longMessage.empty())
    return std::exchange(longMessage, {});
  Length length = 0;
  if (received.size() < sizeof length)
    return std::nullopt;
  std::memcpy(&length, received.data(), sizeof length);
  std::string message = received.substr(sizeof length, length);
  received.erase(0, sizeof length + message.size());
  if (message.size() == length)
    return message;
  missingBytes = length - message.size();
  longMessage = std::move(message);
  longMessage.reserve(std::min(length, largestReservation));
  return std::nullopt;
}

std::vector<Ready> waitForAny(llvm::ArrayRef<const Socket *> sockets,
                              std::optional<std::chrono::milliseconds> timeout) {
  std::vector<pollfd> watched;
  for (const Socket *socket : sockets)
    watched.push_back(
        {socket->fd(), static_cast<short>(POLLIN | (socket->hasUnsent() ? POLLOUT : 0)), 0});
  poll(watched.data(), watched.size(),
       timeout ? std::clamp<int64_t>(timeout->count(), 0, INT_MAX) : -1);
  std::vector<Ready> ready;
  for (size_t index = 0; index < watched.size(); ++index)
    if (watched[index].revents)
      ready.push_back({index, (watched[index].revents & ~POLLOUT) != 0});
  return ready;
}

} // namespace mlird::platform
