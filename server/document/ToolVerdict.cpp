#include "document/ToolVerdict.h"

#include "llvm/Support/Path.h"

namespace mlird {

using namespace std::chrono_literals;

void ToolVerdict::noteEdit(const Text &text, const Edit &edit) {
  state = State::Stale;
  edited = true;
  running = {};
  Range lines = text.lineAround(edit.range.begin).joinedWith(text.lineAround(edit.range.end));
  auto touched = std::ranges::stable_partition(
      problems, [&](const Problem &problem) { return !problem.range.touches(lines); });
  std::ranges::move(touched, std::back_inserter(outdated));
  problems.erase(touched.begin(), touched.end());
  for (Problem &problem : llvm::concat<Problem>(problems, outdated, enginesThen)) {
    problem.range = edit.moved(problem.range);
    for (Note &note : problem.notes)
      note.range = edit.moved(note.range);
  }
}

void ToolVerdict::check(worker::Pool &pool, const Snapshot &snapshot, ArrayRef<Problem> ours,
                        std::function<void()> onVerdict) {
  if (state != State::Stale)
    return;
  state = State::Running;
  const std::string &tool = snapshot.settings().optTool;
  running = conclude(
      snapshot.project()->startJob(pool, engine::CheckWithTool{tool, snapshot.text().str()},
                                   10s + 1s * (snapshot.text().size() >> 18)),
      llvm::sys::path::filename(tool).str(), ours.vec(), std::move(onVerdict));
}

Task<> ToolVerdict::conclude(worker::Job<engine::Verdict> job, std::string name,
                             std::vector<Problem> ours, std::function<void()> onVerdict) {
  worker::Result<engine::Verdict> verdict = co_await job;
  state = State::Current;
  failure.reset();
  if (!verdict)
    failure = {{},
               verdict.failure().kind == worker::Failure::Shortage ? Code::Limit
                                                                   : Code::ToolFailure,
               name + " " + verdict.failure().what};
  else if (!verdict->problems.empty() && verdict->problems.front().code == Code::ToolFailure)
    failure = verdict->problems.front();
  answered = !failure;
  problems = failure ? std::vector<Problem>() : std::move(verdict->problems);
  enginesThen = failure ? std::vector<Problem>() : std::move(ours);
  outdated.clear();
  onVerdict();
}

} // namespace mlird
