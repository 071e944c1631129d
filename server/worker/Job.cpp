#include "worker/Job.h"

namespace mlird::worker {

Job<std::string> startJob(Pool &pool, std::vector<std::string> requests, milliseconds timeLimit,
                          std::function<void(llvm::StringRef)> onProgress) {
  constexpr unsigned maxAttempts = 3;
  for (unsigned attempt = 1;; ++attempt) {
    Worker process(pool);
    for (const std::string &request : requests)
      process.send(request);
    Result<std::string> reply = co_await process.receive(timeLimit, onProgress);
    if (reply || reply.failure().kind != Failure::Died || attempt == maxAttempts)
      co_return reply;
  }
}

} // namespace mlird::worker
