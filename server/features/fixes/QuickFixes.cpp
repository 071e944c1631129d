#include "features/fixes/QuickFixes.h"

#include "features/fixes/Fixers.h"

namespace mlird::features {
namespace {

/// A selection can cover a whole file of errors.
constexpr size_t maxProblems = 10;

std::vector<Code> codesWith(CodeInfo::Trait trait) {
  std::vector<Code> codes;
  for (const CodeInfo &info : allCodes())
    if (info.has(trait))
      codes.push_back(info.code);
  return codes;
}

/// A problem's fixes are offered in this order.
const std::vector<Fixer> &standardFixers() {
  using enum Code;
  static const std::vector<Fixer> fixers{
      {{MisspelledDialect}, fixDialectName},
      {{UnknownOp}, fixOpName},
      {{Parse, Verify, Tool, UndefinedValue, UndefinedBlock, MisspelledAttribute}, fixOtherNames},
      {{SignedInteger}, fixSignedInteger},
      {{TypeMismatch}, fixWrittenType},
      {{BlockComment}, fixBlockComment},
      {{MissingTerminator, Verify, Tool}, fixMissingTerminator},
      {{MisspelledDirective}, fixDirective, /*needsItem=*/false},
      {{UndefinedCheckVariable}, fixCheckVariable, /*needsItem=*/false},
      {{UnmetExpectation}, fixUnmetExpectation, /*needsItem=*/false},
      {codesWith(CodeInfo::SaidByMlir), fixByExpecting, /*needsItem=*/false},
      {codesWith(CodeInfo::OffersSilencing), fixBySilencing, /*needsItem=*/false},
  };
  return fixers;
}

Task<Fixes> fixesFor(const Flaw &flaw, const std::vector<Fixer> &addedFixers) {
  Fixes fixes;
  for (const Fixer &fixer : llvm::concat<const Fixer>(addedFixers, standardFixers()))
    if (llvm::is_contained(fixer.codes, flaw.problem.code) && (flaw.item || !fixer.needsItem))
      llvm::append_range(fixes, co_await fixer.fix(flaw));
  co_return fixes;
}

} // namespace

Task<Fixes> quickFixes(const Revision &revision, ArrayRef<Problem> problems, Range range,
                       const Addons &addons) {
  Fixes fixes;
  const Snapshot &snapshot = revision.snapshot();
  const Text &text = snapshot.text();
  Range lines = text.lineAround(range.begin).joinedWith(text.lineAround(range.end));
  size_t seen = 0;
  for (const Problem &problem : problems) {
    if (!problem.range.touches(lines) || infoOf(problem.code).has(CodeInfo::Dims) ||
        ++seen > maxProblems)
      continue;
    bool inComment = syntax::tokenAt(text, problem.range.begin).is(TokenKind::Comment);
    Flaw flaw{revision, snapshot, problem,
              inComment ? nullptr : snapshot.tree().itemAt(problem.range.begin), problems};
    size_t first = fixes.size();
    Fixes found = co_await fixesFor(flaw, addons.fixers);
    for (Fix &fix : found) {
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
  co_return fixes;
}

} // namespace mlird::features
