#pragma once

#include "index/Messages.h"
#include "worker/Worker.h"

namespace mlird::project {

/// The front process's end of a workspace's index. Its worker starts with the first question, and
/// again if it has died.
class IndexLink {
public:
  /// `onBuilding` is told when the first reading of the workspace begins and ends.
  IndexLink(worker::Pool &pool, index::Open workspace, std::function<void(bool)> onBuilding)
      : workspace(std::move(workspace)), pool(pool), onBuilding(std::move(onBuilding)) {}

  /// Has the index built, if it has not been.
  void start();

  /// It waits for the index; or for `patience`, and then fails. The link must outlive the task.
  template <typename Request>
  Task<worker::Result<typename Request::Reply>>
  ask(const Request &request, std::optional<worker::milliseconds> patience = std::nullopt) {
    start();
    return await<typename Request::Reply>(send(worker::encodeRequest(request)), patience);
  }

  const index::Open workspace;

private:
  using Slot = std::shared_ptr<std::optional<worker::Result<std::string>>>;

  Slot send(const std::string &request);
  /// Replies come in order, also those that nobody waits for any more.
  Task<> receiveAll();

  template <typename Reply>
  Task<worker::Result<Reply>> await(Slot slot, std::optional<worker::milliseconds> patience) {
    if (!co_await pool.until([&] { return slot->has_value(); }, patience))
      co_return worker::Failure::timedOut(*patience);
    co_return worker::decodeReply<Reply>(std::move(**slot));
  }

  worker::Pool &pool;
  std::function<void(bool)> onBuilding;
  std::unique_ptr<worker::Worker> process;
  std::deque<Slot> unanswered;
  bool isBuilding = false;
  Task<> receiving;
};

} // namespace mlird::project
