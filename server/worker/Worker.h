#pragma once

#include "worker/Pool.h"

#include <deque>

namespace mlird::worker {

/// A process that answers requests, in order. Destroying this ends it, and any that it started.
class Worker {
public:
  explicit Worker(Pool &pool);
  ~Worker();
  Worker(const Worker &) = delete;

  /// What the worker does not take at once is sent from the main loop.
  void send(llvm::StringRef request, llvm::StringRef continuation = {});

  /// The bytes of its next reply. `onProgress` gets those of what it reports until then.
  Task<Result<std::string>> receive(milliseconds timeLimit,
                                    std::function<void(llvm::StringRef)> onProgress = nullptr);

  bool hasEnded() const { return ending.has_value(); }

private:
  friend class Pool;
  /// Sends and reads what the socket is ready for.
  void transfer(bool canRead);
  void end(Failure failure);

  Pool &pool;
  uint64_t id;
  platform::Socket socket;
  std::deque<std::string> inbox;
  std::optional<Failure> ending;
};

template <typename Reply>
Result<Reply> decodeReply(Result<std::string> bytes) {
  if (!bytes)
    return bytes.failure();
  std::optional<Reply> reply = decode<Reply>(*bytes);
  return reply ? Result<Reply>(std::move(*reply)) : Failure();
}

} // namespace mlird::worker
