#include "features/support/Trial.h"

namespace mlird::features {
namespace {

constexpr Offset maxTrialBytes = 256 * 1024;

bool isError(const Problem &problem) { return problem.severity == Severity::Error; }

} // namespace

bool removesAnError(Document &document, std::vector<Edit> edits) {
  Range chunk = document.tree().chunkAt(edits.front().range.begin).root.range();
  if (chunk.size() > maxTrialBytes)
    return true;
  std::vector<std::string> before;
  for (const Problem &problem : document.problems())
    if (isError(problem) && chunk.covers(problem.range))
      before.push_back(problem.message);
  for (Edit &edit : edits)
    edit.range = {edit.range.begin - chunk.begin, edit.range.end - chunk.begin};

  Document trial(document, applyEdits(document.text().slice(chunk), edits));
  if (!trial.settleBriefly())
    return false;
  auto after = llvm::make_filter_range(trial.problems(), isError);
  return size_t(std::distance(after.begin(), after.end())) < before.size() &&
         llvm::all_of(
             after,
             [&](const Problem &problem) { return llvm::is_contained(before, problem.message); });
}

} // namespace mlird::features
