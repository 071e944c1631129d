#include "document/Standby.h"

namespace mlird {

using namespace std::chrono_literals;

bool Standby::fits(const std::shared_ptr<const project::Project> &project,
                   const engine::Judging &how) const {
  return waiting && !waiting->hasEnded() && itsProject.lock() == project && itsKind == how;
}

void Standby::expect(const std::shared_ptr<const project::Project> &project,
                     const engine::Judging &how) {
  if (fits(project, how))
    return;
  waiting = std::make_unique<worker::Worker>(pool);
  waiting->send(worker::encodeRequest(project->setup));
  waiting->send(worker::encodeRequest(engine::AwaitJudge{how}));
  itsProject = project;
  itsKind = how;
  since = worker::Clock::now();
}

void Standby::expire() {
  if (worker::Clock::now() - since > 1min || itsProject.expired())
    waiting.reset();
}

/// The compiler has a time limit for its first run. The worker bounds the others, which it reports.
worker::Job<engine::Judged> Standby::ask(std::unique_ptr<worker::Worker> process,
                                         const engine::Judge &request,
                                         std::function<void(engine::Judged)> onProgress) {
  size_t bytes = 0;
  for (const engine::Judge::Part &part : request.parts)
    bytes += part.text.size();
  worker::milliseconds limit = (request.how.compiler.isPython() ? 30s : 10s) + 1s * (bytes >> 18);
  process->send(worker::encodeRequest(request));
  bool isAlive = false;
  auto reply = process->receive(2 * limit + 20s, [&](StringRef reported) {
    isAlive = true;
    if (auto soFar = worker::decode<engine::Judged>(reported))
      onProgress(std::move(*soFar));
  });
  if (!co_await pool.until([&] { return isAlive || !reply.isRunning(); }, limit))
    co_return worker::Failure::timedOut(limit);
  co_return worker::decodeReply<engine::Judged>(co_await reply);
}

worker::Job<engine::Judged> Standby::judge(std::shared_ptr<const project::Project> project,
                                           engine::Judge request, bool expectsMore,
                                           std::function<void(engine::Judged)> onProgress) {
  // A worker that vanishes may have been killed from outside.
  for (unsigned attemptsLeft = 3;; --attemptsLeft) {
    project->compilers.wake(pool, request.how.compiler);
    expect(project, request.how);
    auto job = ask(std::move(waiting), request, onProgress);
    if (expectsMore)
      expect(project, request.how);
    worker::Result<engine::Judged> result = co_await job;
    if (result || result.failure().kind != worker::Failure::Died || attemptsLeft == 1)
      co_return result;
  }
}

} // namespace mlird
