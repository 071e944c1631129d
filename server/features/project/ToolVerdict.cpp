#include "features/project/ToolVerdict.h"

#include "llvm/Support/Path.h"

namespace mlird::features {
namespace {

using namespace std::chrono_literals;

/// Whether MLIR itself says it, and not one of mlird's own checks.
bool isMlirs(const Problem &problem) {
  return problem.severity == Severity::Error || problem.code == code::parse ||
         problem.code == code::verify;
}

} // namespace

void ToolVerdict::noteEdit(const Text &text, const Edit &edit) {
  state = State::Stale;
  job.reset();
  Range lines = text.lineAround(edit.range.begin).joinedWith(text.lineAround(edit.range.end));
  llvm::erase_if(theirs, [&](const Problem &problem) { return problem.range.touches(lines); });
  for (Problem &problem : llvm::concat<Problem>(theirs, overruled)) {
    problem.range = edit.moved(problem.range);
    for (Note &note : problem.notes)
      note.range = edit.moved(note.range);
  }
}

void ToolVerdict::check(const Text &text, ArrayRef<Problem> ours) {
  if (state != State::Stale)
    return;
  state = State::Running;
  worker::milliseconds limit = 10s + 1s * (text.size() >> 18);
  auto conclude = [this, limit, ours = ours.vec()](Job::Result result) {
    auto *verdict = replyIn<engine::Verdict>(result);
    state = State::Current;
    failure.reset();
    if (!verdict)
      failure = {{},
                 Severity::Error,
                 code::toolFailure,
                 llvm::sys::path::filename(tool).str() + " " + describeEnding(result, limit)};
    else if (!verdict->problems.empty() && verdict->problems.front().code == code::toolFailure)
      failure = verdict->problems.front();
    theirs = failure ? std::vector<Problem>() : verdict->problems;
    overruled = failure ? std::vector<Problem>() : ours;
    // Where the two agree, ours has a code, advice and fixes.
    for (Problem &problem : theirs)
      for (const Problem &same : ours)
        if (same.range.touches(problem.range) && same.message == problem.message)
          problem = same;
    onVerdict();
  };
  job.emplace(pool, engine::Request(engine::CheckWithTool{tool, text.str()}), limit, conclude);
}

std::vector<Problem> ToolVerdict::merge(const Text &text, ArrayRef<Problem> ours) const {
  std::vector<Problem> problems = theirs;
  for (const Problem &problem : ours) {
    auto isSame = [&](const Problem &other) {
      return other.range == problem.range && other.message == problem.message;
    };
    if (problem.code != code::unknownDialect &&
        (!isMlirs(problem) || failure || (!isCurrent() && llvm::none_of(overruled, isSame))))
      problems.push_back(problem);
  }
  if (failure)
    problems.emplace_back(*failure).range = text.lineRange(0);
  return problems;
}

} // namespace mlird::features
