#include "worker/Worker.h"

namespace mlird::worker {

Worker::Worker(Pool &pool) : pool(pool), id(pool.nextId++) {
  llvm::Expected<platform::Socket> connection = pool.nursery.spawn(id);
  if (!connection) {
    ending = Failure::shortage(llvm::toString(connection.takeError()));
    return;
  }
  socket = std::move(*connection);
  pool.workers[id] = this;
}

Worker::~Worker() { end({}); }

void Worker::end(Failure failure) {
  if (pool.workers.erase(id))
    pool.nursery.kill(id);
  socket = platform::Socket();
  if (!ending)
    ending = std::move(failure);
}

void Worker::send(llvm::StringRef request, llvm::StringRef continuation) {
  // If it is gone, reading tells, after any last message of its own.
  if (!ending)
    socket.post(request, continuation);
}

void Worker::transfer(bool canRead) {
  socket.flush();
  if (canRead && !socket.read())
    return end({});
  while (std::optional<std::string> message = socket.takeMessage())
    inbox.push_back(std::move(*message));
}

Task<Result<std::string>> Worker::receive(milliseconds timeLimit,
                                          std::function<void(llvm::StringRef)> onProgress) {
  for (Clock::time_point deadline = Clock::now() + timeLimit;;) {
    if (!co_await pool.until([this] { return !inbox.empty() || ending; },
                             std::chrono::ceil<milliseconds>(deadline - Clock::now())))
      end(Failure::timedOut(timeLimit));
    if (inbox.empty())
      co_return *ending;
    std::string message = std::move(inbox.front());
    inbox.pop_front();
    auto tag = static_cast<Tag>(message[0]);
    message.erase(0, 1);
    if (tag == Tag::Reply)
      co_return message;
    if (tag != Tag::Progress)
      co_return tag == Tag::Shortage ? Failure::shortage(message) : Failure();
    if (onProgress)
      onProgress(message);
  }
}

} // namespace mlird::worker
