#pragma once

#include "platform/Nursery.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>
#include <memory>

namespace mlird::worker {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

class Pool;

enum class Ending : uint8_t { Died, TimedOut };

/// A process that answers messages. Destroying this ends it, even from within a callback.
class Worker {
public:
  struct Callbacks {
    std::function<void(llvm::StringRef)> onMessage;
    /// The last call that it makes.
    std::function<void(Ending)> onEnd;
  };

  Worker(Pool &pool, Callbacks callbacks);
  ~Worker();
  Worker(const Worker &) = delete;

  /// Blocks until the worker has room for it, so send large messages only to an idle one.
  void send(llvm::StringRef message, llvm::StringRef continuation = {});
  /// It is ended if this much time passes; nothing lifts the limit.
  void setTimeLimit(std::optional<milliseconds> limit);

private:
  friend class Pool;
  Pool &pool;
  uint64_t id;
  platform::Socket socket;
  std::shared_ptr<Callbacks> callbacks;
  std::optional<Clock::time_point> deadline;
  bool broken = false;
};

/// Starts workers, and is the event loop of the front process. Make it before any thread. All but
/// `wake` is for one thread, on which the callbacks run as well.
class Pool {
public:
  /// Answers one request with any number of replies.
  using Handler =
      std::function<void(llvm::StringRef request, llvm::function_ref<void(llvm::StringRef)> reply)>;

  /// `prepare` runs once for all workers, and `makeHandler` in each. `cleanUp` runs when the front
  /// process has ended, even if it was killed.
  Pool(std::function<void()> prepare, std::function<Handler()> makeHandler,
       std::function<void()> cleanUp = nullptr);

  /// Waits for a message, an ending or a `wake`, but not past `deadline`, and makes the calls.
  void poll(std::optional<Clock::time_point> deadline = std::nullopt);
  /// Polls until `done` holds. False if `limit` passes first.
  bool runUntil(llvm::function_ref<bool()> done, std::optional<milliseconds> limit = std::nullopt);
  /// Whether no worker is working against a time limit.
  bool isIdle() const;
  /// Makes a `poll` return. For any thread.
  void wake() { alarm.first.send(""); }

private:
  friend class Worker;
  void receive(uint64_t id);
  void end(uint64_t id, Ending ending);

  platform::Nursery nursery;
  std::pair<platform::Socket, platform::Socket> alarm = platform::Socket::makePair();
  std::map<uint64_t, Worker *> workers;
  uint64_t nextId = 1;
};

} // namespace mlird::worker
