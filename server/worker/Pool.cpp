#include "worker/Pool.h"

namespace mlird::worker {
namespace {

void serve(platform::Socket &socket, const Pool::Handler &handler) {
  while (socket.read())
    while (std::optional<std::string> request = socket.takeMessage())
      handler(*request, [&](llvm::StringRef reply) { socket.send(reply); });
}

} // namespace

Worker::Worker(Pool &pool, Callbacks callbacks)
    : pool(pool), id(pool.nextId++), socket(pool.nursery.spawn(id)),
      callbacks(std::make_shared<Callbacks>(std::move(callbacks))), broken(socket.fd() < 0) {
  pool.workers[id] = this;
}

Worker::~Worker() {
  if (pool.workers.erase(id))
    pool.nursery.kill(id);
}

void Worker::send(llvm::StringRef message, llvm::StringRef continuation) {
  broken = broken || !socket.send(message, continuation);
}

void Worker::setTimeLimit(std::optional<milliseconds> limit) {
  deadline = limit ? std::optional(Clock::now() + *limit) : std::nullopt;
}

Pool::Pool(std::function<void()> prepare, std::function<Handler()> makeHandler,
           std::function<void()> cleanUp)
    : nursery({std::move(prepare),
               [makeHandler = std::move(makeHandler)](platform::Socket &socket) {
                 serve(socket, makeHandler());
               },
               std::move(cleanUp)}) {}

void Pool::poll(std::optional<Clock::time_point> deadline) {
  std::vector<const platform::Socket *> sockets{&alarm.second};
  std::vector<uint64_t> ids{0};
  for (auto [id, worker] : workers) {
    if (worker->broken)
      return end(id, Ending::Died);
    sockets.push_back(&worker->socket);
    ids.push_back(id);
    if (worker->deadline)
      deadline = std::min(*worker->deadline, deadline.value_or(*worker->deadline));
  }
  std::optional<milliseconds> timeout;
  if (deadline)
    timeout = std::chrono::ceil<milliseconds>(*deadline - Clock::now());

  for (size_t index : platform::waitForAny(sockets, timeout)) {
    if (index != 0) {
      receive(std::exchange(ids[index], 0));
    } else if (alarm.second.read()) {
      while (alarm.second.takeMessage()) {
      }
    }
  }
  for (uint64_t id : ids)
    if (auto found = workers.find(id); found != workers.end() && found->second->deadline &&
                                       *found->second->deadline <= Clock::now())
      end(id, Ending::TimedOut);
}

void Pool::receive(uint64_t id) {
  if (workers.contains(id) && !workers[id]->socket.read())
    return end(id, Ending::Died);
  while (workers.contains(id)) {
    std::optional<std::string> message = workers[id]->socket.takeMessage();
    if (!message)
      return;
    std::shared_ptr(workers[id]->callbacks)->onMessage(*message);
  }
}

void Pool::end(uint64_t id, Ending ending) {
  std::shared_ptr callbacks = workers.extract(id).mapped()->callbacks;
  nursery.kill(id);
  callbacks->onEnd(ending);
}

bool Pool::isIdle() const {
  return std::ranges::none_of(workers,
                              [](const auto &entry) { return entry.second->deadline.has_value(); });
}

bool Pool::runUntil(llvm::function_ref<bool()> done, std::optional<milliseconds> limit) {
  std::optional<Clock::time_point> deadline =
      limit ? std::optional(Clock::now() + *limit) : std::nullopt;
  while (!done()) {
    if (deadline && Clock::now() >= *deadline)
      return false;
    poll(deadline);
  }
  return true;
}

} // namespace mlird::worker
