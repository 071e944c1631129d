#include "project/IndexLink.h"

namespace mlird::project {

void IndexLink::start() {
  if (process && (!process->hasEnded() || receiving.isRunning()))
    return;
  process = std::make_unique<worker::Worker>(pool);
  process->send(worker::encodeRequest(workspace));
  onBuilding(isBuilding = true);
  send(worker::encodeRequest(index::Refresh()));
}

IndexLink::Slot IndexLink::send(const std::string &request) {
  process->send(request);
  Slot slot = unanswered.emplace_back(std::make_shared<Slot::element_type>());
  if (!receiving.isRunning())
    receiving = receiveAll();
  return slot;
}

Task<> IndexLink::receiveAll() {
  for (; !unanswered.empty(); unanswered.pop_front()) {
    worker::Result<std::string> reply = co_await process->receive(std::chrono::minutes(10));
    *unanswered.front() = std::move(reply);
    if (std::exchange(isBuilding, false))
      onBuilding(false);
  }
}

} // namespace mlird::project
