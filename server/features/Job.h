#pragma once

#include "engine/api/Messages.h"
#include "worker/Pool.h"

namespace mlird::features {

/// Asks something of a process of its own. Destroying it ends that process, and any that it
/// started.
class Job {
public:
  /// The reply, or else how the process ended without one.
  using Result = std::variant<engine::Reply, worker::Ending>;

  /// Only the last request has an answer. `done` is called once, from the pool, and may destroy the
  /// job.
  Job(worker::Pool &pool, llvm::ArrayRef<engine::Request> requests, worker::milliseconds timeLimit,
      std::function<void(Result)> done);

private:
  void start();
  void finish(Result result);

  worker::Pool &pool;
  std::vector<std::string> messages;
  worker::milliseconds timeLimit;
  std::function<void(Result)> done;
  std::unique_ptr<worker::Worker> process;
  unsigned attempts = 0;
};

/// Null unless that is what it replied.
template <typename Reply>
Reply *replyIn(Job::Result &result) {
  return std::get_if<Reply>(std::get_if<engine::Reply>(&result));
}

/// Such as "crashes, or runs out of memory", for a job that gave no reply.
std::string describeEnding(const Job::Result &result, worker::milliseconds timeLimit);

} // namespace mlird::features
