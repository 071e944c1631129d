#include "features/Job.h"

namespace mlird::features {
namespace {

/// A worker reports its own crashes, so one that vanishes may have been killed from outside.
constexpr unsigned maxAttempts = 3;

} // namespace

Job::Job(worker::Pool &pool, llvm::ArrayRef<engine::Request> requests,
         worker::milliseconds timeLimit, std::function<void(Result)> done)
    : pool(pool), timeLimit(timeLimit), done(std::move(done)) {
  for (const engine::Request &request : requests)
    messages.push_back(engine::encode(request));
  start();
}

void Job::start() {
  ++attempts;
  auto onMessage = [this](llvm::StringRef message) {
    std::optional<engine::Reply> reply = engine::decodeReply(message);
    finish(reply ? Result(std::move(*reply)) : worker::Ending::Died);
  };
  auto onEnd = [this](worker::Ending ending) {
    ending == worker::Ending::Died &&attempts < maxAttempts ? start() : finish(ending);
  };
  process = std::make_unique<worker::Worker>(pool, worker::Worker::Callbacks{onMessage, onEnd});
  process->setTimeLimit(timeLimit);
  for (const std::string &message : messages)
    process->send(message);
}

void Job::finish(Result result) {
  process.reset();
  std::exchange(done, nullptr)(std::move(result));
}

std::string describeEnding(const Job::Result &result, worker::milliseconds timeLimit) {
  const auto *ending = std::get_if<worker::Ending>(&result);
  return ending && *ending == worker::Ending::TimedOut
             ? "timed out: it did not finish in " + std::to_string(timeLimit.count() / 1000) + " s"
             : "crashes, or runs out of memory";
}

} // namespace mlird::features
