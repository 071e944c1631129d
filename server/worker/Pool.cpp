#include "worker/Pool.h"

#include "worker/Worker.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlird::worker {
namespace {

constexpr milliseconds quietTime(10);

void refuse(platform::Socket &socket, llvm::StringRef limit) {
  socket.send(tagged(Tag::Shortage, limit));
}

void serve(platform::Socket &socket, const std::function<void(Router &)> &addHandlers) {
  Router router([&](llvm::StringRef message) { socket.send(message); });
  try {
    addHandlers(router);
    while (socket.read()) {
      while (std::optional<std::string> request = socket.takeMessage())
        router.handle(*request);
      // Background work starts only after a pause, so that it does not delay a burst of requests.
      for (milliseconds pause = quietTime;
           platform::waitForAny(&socket, pause).empty() && router.onIdle();)
        pause = milliseconds(0);
    }
  } catch (const std::bad_alloc &) {
    refuse(socket, "there is not enough memory");
  }
}

} // namespace

Pool::Pool(std::function<void()> prepare, std::function<void(Router &)> addHandlers,
           std::function<void()> cleanUp)
    : nursery({std::move(prepare),
               [addHandlers = std::move(addHandlers)](platform::Socket &socket) {
                 serve(socket, addHandlers);
               },
               refuse, std::move(cleanUp)}),
      alarm(platform::Socket::makePair()) {}

Pool::Wait Pool::untilReadable(const platform::Socket &socket, milliseconds limit) {
  auto isReadable = [&socket] { return !platform::waitForAny(&socket, milliseconds(0)).empty(); };
  return {*this, isReadable, limit, &socket};
}

void Pool::poll(std::optional<Clock::time_point> deadline) {
  for (const Wait *wait : waits)
    if (wait->deadline)
      deadline = std::min(*wait->deadline, deadline.value_or(*wait->deadline));
  std::optional<milliseconds> timeout;
  if (deadline)
    timeout = std::chrono::ceil<milliseconds>(*deadline - Clock::now());

  std::vector<const platform::Socket *> sockets{&alarm.second};
  std::vector<Worker *> owners{nullptr};
  for (auto [id, worker] : workers) {
    sockets.push_back(&worker->socket);
    owners.push_back(worker);
  }
  for (const Wait *wait : waits)
    if (wait->watched)
      sockets.push_back(wait->watched);
  for (auto [index, canRead] : platform::waitForAny(sockets, timeout)) {
    if (index >= owners.size())
      break;
    if (owners[index]) {
      owners[index]->transfer(canRead);
    } else if (alarm.second.read()) {
      while (alarm.second.takeMessage()) {
      }
    }
  }
  lastPoll = Clock::now();
}

void Pool::resumeTasks() {
  if (isResuming)
    llvm::report_fatal_error("a task must co_await, and not run the main loop");
  llvm::SaveAndRestore resuming(isResuming, true);
  auto canGoOn = [&](const Wait *wait) {
    return (wait->deadline && *wait->deadline <= lastPoll) || wait->condition();
  };
  // A task can end or enable any other, so each search starts afresh.
  for (auto next = waits.end(); (next = std::ranges::find_if(waits, canGoOn)) != waits.end();) {
    std::coroutine_handle<> task = std::exchange((*next)->task, nullptr);
    waits.erase(next);
    task.resume();
  }
}

bool Pool::isIdle() const {
  return std::ranges::none_of(waits, [](const Wait *wait) { return wait->deadline.has_value(); });
}

void Pool::runUntil(llvm::function_ref<bool()> done, std::optional<milliseconds> limit) {
  std::optional<Clock::time_point> deadline =
      limit ? std::optional(Clock::now() + *limit) : std::nullopt;
  // Under a flood of input `done` always holds, and the workers must be heard all the same.
  poll(Clock::now());
  for (resumeTasks(); !done() && !(deadline && Clock::now() >= *deadline); resumeTasks())
    poll(deadline);
}

} // namespace mlird::worker
