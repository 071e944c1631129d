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

bool agree(const syntax::Tree &tree, const Problem &ours, const Problem &theirs) {
  // These are errors in any version, and MLIR stumbles over them further down.
  if (ours.code == code::unbalancedBrace || ours.code == code::blockComment)
    return theirs.severity == Severity::Error &&
           tree.text().lineAround(ours.range.begin).begin <= theirs.range.begin &&
           &tree.chunkAt(ours.range.begin) == &tree.chunkAt(theirs.range.begin);
  return ours.message == theirs.message &&
         tree.itemAt(ours.range.begin) == tree.itemAt(theirs.range.begin);
}

} // namespace

void ToolVerdict::noteEdit(const Text &text, const Edit &edit) {
  state = State::Stale;
  isEdited = true;
  job.reset();
  Range lines = text.lineAround(edit.range.begin).joinedWith(text.lineAround(edit.range.end));
  llvm::erase_if(theirs, [&](const Problem &problem) { return problem.range.touches(lines); });
  for (Problem &problem : llvm::concat<Problem>(theirs, overruled)) {
    problem.range = edit.moved(problem.range);
    for (Note &note : problem.notes)
      note.range = edit.moved(note.range);
  }
}

void ToolVerdict::check(const syntax::Tree &tree, ArrayRef<Problem> ours) {
  const Text &text = tree.text();
  if (state != State::Stale)
    return;
  state = State::Running;
  worker::milliseconds limit = 10s + 1s * (text.size() >> 18);
  auto conclude = [this, limit, &tree, ours = ours.vec()](Job::Result result) {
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
      if (auto same =
              llvm::find_if(ours, [&](const Problem &each) { return agree(tree, each, problem); });
          same != ours.end())
        problem = *same;
    onVerdict();
  };
  job.emplace(pool, std::vector<engine::Request>{setup, engine::CheckWithTool{tool, text.str()}},
              limit, conclude);
}

std::vector<Problem> ToolVerdict::merge(const Text &text, ArrayRef<Problem> ours) const {
  std::vector<Problem> problems = theirs;
  for (const Problem &problem : ours) {
    auto isSame = [&](const Problem &other) {
      return other.range == problem.range && other.message == problem.message;
    };
    if (problem.code != code::unknownDialect &&
        (!isMlirs(problem) || failure ||
         (isEdited && !isCurrent() && llvm::none_of(overruled, isSame))))
      problems.push_back(problem);
  }
  if (failure)
    problems.emplace_back(*failure).range = text.lineRange(0);
  return problems;
}

} // namespace mlird::features
