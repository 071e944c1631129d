#include "features/QuickFixes.h"

#include "features/Diagnostics.h"
#include "features/fixes/Misspellings.h"

namespace mlird::features {
namespace {

/// A selection can cover a whole file of errors.
constexpr size_t maxProblems = 10;

constexpr std::array<Fixer *, 6> fixers{fixAmdgpuLint,  fixMisspelling,  fixSignedInteger,
                                        fixWrittenType, fixBlockComment, fixMissingTerminator};

std::vector<Fix> fixesFor(Document &document, const Problem &problem) {
  std::vector<Fix> fixes;
  Item *item = document.tree().itemAt(problem.range.begin);
  if (item && !syntax::tokenAt(document.text(), problem.range.begin).is(TokenKind::Comment))
    for (Fixer *fixer : fixers)
      llvm::append_range(fixes, fixer(document, *item, problem));
  llvm::append_range(fixes, fixTestComment(document, problem));
  llvm::append_range(fixes, fixBySilencing(document, problem));
  return fixes;
}

} // namespace

std::vector<Fix> quickFixes(Document &document, Range range) {
  std::vector<Fix> fixes;
  if (!document.settleBriefly())
    return fixes;
  Range lines =
      document.text().lineAround(range.begin).joinedWith(document.text().lineAround(range.end));
  size_t seen = 0;
  for (const Problem &problem : diagnostics(document)) {
    if (!problem.range.touches(lines) || problem.code == code::unusedResult || ++seen > maxProblems)
      continue;
    size_t first = fixes.size();
    for (Fix &fix : fixesFor(document, problem)) {
      auto isSame = [&](const Fix &other) {
        return other.title == fix.title && other.edits.front().range == fix.edits.front().range;
      };
      if (llvm::any_of(fixes, isSame))
        continue;
      fix.problem = problem;
      fix.preferred = fixes.size() == first && !fix.isLastResort;
      fixes.push_back(std::move(fix));
    }
  }
  return fixes;
}

} // namespace mlird::features
