#include "features/fixes/Trial.h"

namespace mlird::features {
namespace {

constexpr Offset maxTrialBytes = 256 * 1024;
constexpr std::chrono::seconds timeLimit(3);

std::vector<std::string> errorsIn(const engine::Verdict &verdict, Range range) {
  std::vector<std::string> messages;
  for (const Problem &problem : verdict.problems)
    if (problem.isError() && range.covers(problem.range))
      messages.push_back(problem.message);
  return messages;
}

} // namespace

Task<Trial> tryEdits(const Revision &revision, const Problem &problem, std::vector<Edit> edits) {
  const Snapshot &snapshot = revision.snapshot();
  Range chunk = snapshot.tree().chunkAt(edits.front().range.begin).root.range();
  const Document *document = revision.settled();
  if (!document || chunk.size() > maxTrialBytes)
    co_return Trial::NotRun;
  std::vector<std::string> before = errorsIn(document->verdict(), chunk);
  for (Edit &edit : edits)
    edit.range = {edit.range.begin - chunk.begin, edit.range.end - chunk.begin};

  std::string edited = applyEdits(snapshot.text().slice(chunk), edits);
  engine::Open request{edited};
  auto verdict = co_await snapshot.project()->startJob(revision.toolkit().pool, request, timeLimit);
  if (!verdict)
    co_return Trial::NotRun;
  std::vector<std::string> after = errorsIn(*verdict, {0, UINT32_MAX});
  auto isOld = [&](const std::string &message) { return llvm::is_contained(before, message); };
  bool works = after.size() + isOld(problem.message) <= before.size() && llvm::all_of(after, isOld);
  co_return works ? Trial::Works : Trial::Fails;
}

} // namespace mlird::features
