#pragma once

#include "platform/Nursery.h"
#include "worker/Result.h"
#include "worker/Router.h"
#include "worker/Task.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <list>
#include <map>

namespace mlird::worker {

class Worker;

/// Starts workers, and is the main loop of the front process: it moves the workers' messages, and
/// resumes the tasks that can go on. Make it before any thread. All but `wake` is for one thread.
class Pool {
public:
  /// `prepare` runs once for all workers, and `addHandlers` in each. `cleanUp` runs when the front
  /// process has ended, even if it was killed.
  Pool(std::function<void()> prepare, std::function<void(Router &)> addHandlers,
       std::function<void()> cleanUp = nullptr);

  class Wait;
  /// For a task to `co_await`. That gives true once `condition` holds, or false after `limit`.
  /// The condition is tested after everything that happens, so it must be cheap.
  Wait until(std::function<bool()> condition, std::optional<milliseconds> limit = std::nullopt);
  /// The same for when `read` would not wait.
  Wait untilReadable(const platform::Socket &socket, milliseconds limit);

  /// Runs the loop until `done` holds, or `limit` passes. Only a front end's outermost function
  /// may: everything else would stall while it does. From inside a task it is a fatal error.
  void runUntil(llvm::function_ref<bool()> done, std::optional<milliseconds> limit = std::nullopt);
  template <typename T>
  T run(Task<T> task) {
    runUntil([&] { return !task.isRunning(); });
    return task.take();
  }
  /// Resumes the tasks that can go on right now, and waits for nothing.
  void resumeTasks();

  /// Whether no task waits against a time limit, as each does while a worker works for it.
  bool isIdle() const;
  /// Makes `runUntil` test its condition. For any thread.
  void wake() { alarm.first.send(""); }

private:
  friend class Worker;
  void poll(std::optional<Clock::time_point> deadline);

  platform::Nursery nursery;
  std::pair<platform::Socket, platform::Socket> alarm;
  std::map<uint64_t, Worker *> workers;
  uint64_t nextId = 1;
  std::list<Wait *> waits;
  /// Time limits go by this, so that a reply which came in time is never late for being unread.
  Clock::time_point lastPoll;
  bool isResuming = false;
};

class Pool::Wait {
public:
  Wait(Pool &pool, std::function<bool()> condition, std::optional<milliseconds> limit,
       const platform::Socket *watched = nullptr)
      : pool(pool), condition(std::move(condition)), watched(watched),
        deadline(limit ? std::optional(Clock::now() + *limit) : std::nullopt) {}
  Wait(const Wait &) = delete;
  ~Wait() {
    if (task)
      pool.waits.erase(position);
  }

  bool await_ready() const { return condition(); }
  void await_suspend(std::coroutine_handle<> waiter) {
    position = pool.waits.insert(pool.waits.end(), this);
    task = waiter;
  }
  bool await_resume() const { return condition(); }

private:
  friend class Pool;
  Pool &pool;
  std::function<bool()> condition;
  const platform::Socket *watched;
  std::optional<Clock::time_point> deadline;
  std::coroutine_handle<> task;
  std::list<Wait *>::iterator position;
};

inline Pool::Wait Pool::until(std::function<bool()> condition, std::optional<milliseconds> limit) {
  return {*this, std::move(condition), limit};
}

/// The result of a task; or nothing, with the task cancelled, if `isUnwanted` holds first.
template <typename T>
Task<std::optional<T>> unless(Pool &pool, std::function<bool()> isUnwanted, Task<T> task) {
  co_await pool.until([&] { return !task.isRunning() || isUnwanted(); });
  if (task.isRunning())
    co_return std::nullopt;
  co_return task.take();
}

} // namespace mlird::worker
