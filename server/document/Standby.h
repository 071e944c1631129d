#pragma once

#include "engine/api/Judging.h"
#include "project/Project.h"

namespace mlird {

/// Has a compiler judge texts, and keeps its next process waiting, so that no edit waits for its
/// start-up.
class Standby {
public:
  explicit Standby(worker::Pool &pool) : pool(pool) {}

  /// With `expectsMore`, another process then waits for a request of the same kind.
  worker::Job<engine::Judged> judge(std::shared_ptr<const project::Project> project,
                                    engine::Judge request, bool expectsMore,
                                    std::function<void(engine::Judged)> onProgress);
  /// Has a process wait for such a request, unless one does.
  void expect(const std::shared_ptr<const project::Project> &project, const engine::Judging &how);
  /// Ends a process that has waited for long. It takes memory, and keeps its file from being
  /// written.
  void expire();

private:
  bool fits(const std::shared_ptr<const project::Project> &project,
            const engine::Judging &how) const;
  worker::Job<engine::Judged> ask(std::unique_ptr<worker::Worker> process,
                                  const engine::Judge &request,
                                  std::function<void(engine::Judged)> onProgress);

  worker::Pool &pool;
  std::unique_ptr<worker::Worker> waiting;
  std::weak_ptr<const project::Project> itsProject;
  engine::Judging itsKind;
  worker::Clock::time_point since;
};

} // namespace mlird
