#pragma once

#include "worker/Worker.h"

namespace mlird::worker {

/// One request to a process of its own, which ends with the job. `co_await` it for the reply, and
/// destroy it to cancel it.
template <typename Reply>
using Job = Task<Result<Reply>>;

/// Sends encoded requests, of which only the last has a reply. A worker reports its own crashes, so
/// one that vanishes may have been killed from outside: the job then starts over, twice at most.
Job<std::string> startJob(Pool &pool, std::vector<std::string> requests, milliseconds timeLimit,
                          std::function<void(llvm::StringRef)> onProgress = nullptr);

namespace detail {

template <typename Reply>
Job<Reply> decoded(Job<std::string> job) {
  co_return decodeReply<Reply>(co_await job);
}

} // namespace detail

/// The same, with types. `setup` is an encoded request that goes first, or empty. `onProgress`
/// takes the request's `Progress`, from the start again if the job starts over.
template <typename Request, typename OnProgress = std::nullptr_t>
Job<typename Request::Reply> startJob(Pool &pool, const Request &request, milliseconds timeLimit,
                                      std::string setup = "", OnProgress onProgress = nullptr) {
  std::vector<std::string> requests;
  if (!setup.empty())
    requests.push_back(std::move(setup));
  requests.push_back(encodeRequest(request));
  std::function<void(llvm::StringRef)> onBytes;
  if constexpr (!std::is_null_pointer_v<OnProgress>)
    onBytes = [onProgress](llvm::StringRef bytes) {
      if (auto progress = decode<typename Request::Progress>(bytes))
        onProgress(std::move(*progress));
    };
  return detail::decoded<typename Request::Reply>(
      startJob(pool, std::move(requests), timeLimit, std::move(onBytes)));
}

} // namespace mlird::worker
