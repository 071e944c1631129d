#include "features/fixes/QuickFixes.h"

#include "features/fixes/Fixers.h"
#include "features/fixes/Trial.h"

namespace mlird::features {
namespace {

/// A selection can cover a whole file of errors.
constexpr size_t maxProblems = 10;
/// Of the fixes that are `OneOfSeveral`, if none works.
constexpr size_t maxUnproven = 3;

std::vector<Code> codesWith(CodeInfo::Trait trait) {
  std::vector<Code> codes;
  for (const CodeInfo &info : allCodes())
    if (info.has(trait))
      codes.push_back(info.code);
  return codes;
}

/// A problem's fixes are offered in this order, but those that work come first.
const std::vector<Fixer> &standardFixers() {
  using enum Code;
  static const std::vector<Fixer> fixers{
      {{MisspelledDialect}, fixDialectName},
      {{UnknownOp, Parse}, fixChangedSyntax},
      {{UnknownOp, UndefinedOp, Parse}, fixOpName},
      {{Parse}, fixTypeName},
      {{Parse}, fixIntegerForFloat},
      {{Parse, Verify, Tool, UndefinedValue, UndefinedBlock, MisspelledAttribute}, fixOtherNames},
      {{SignedInteger}, fixSignedInteger},
      {{TypeMismatch}, fixWrittenType},
      {{TypeMismatch}, fixArgumentType},
      {{BlockComment}, fixBlockComment},
      {{MissingTerminator, Verify, Tool}, fixMissingTerminator},
      {{MisspelledDirective, MisspelledPass}, fixByReplacing, /*needsItem=*/false},
      {{UnexpectedNote, UnwrittenRead, DanglingReturn, UnmatchableOp},
       fixByRemedy,
       /*needsItem=*/false},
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

/// Tries each, puts those that work first, and prefers the first of them.
Task<Fixes> rank(const Flaw &flaw, Fixes found) {
  using enum Fix::Standing;
  Fixes working, others;
  for (Fix &fix : found) {
    if (fix.edits.empty())
      continue;
    // What is wrong in a comment is nothing to MLIR.
    Trial trial = fix.standing == LastResort ? Trial::NotRun : Trial::Works;
    if (flaw.item && fix.standing != LastResort)
      trial = co_await tryEdits(flaw.revision, flaw.problem, fix.edits);
    if (trial != Trial::Fails || fix.standing != Guess)
      (trial == Trial::Works ? working : others).push_back(std::move(fix));
  }
  size_t room = working.empty() ? maxUnproven : 0, unproven = 0;
  if (!working.empty())
    working.front().preferred = true;
  for (Fix &fix : others)
    if (fix.standing != OneOfSeveral || ++unproven <= room)
      working.push_back(std::move(fix));
  co_return working;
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
    Fixes found = co_await rank(flaw, co_await fixesFor(flaw, addons.fixers));
    for (Fix &fix : found) {
      auto isSame = [&](const Fix &other) {
        return other.title == fix.title && other.edits.front().range == fix.edits.front().range;
      };
      if (llvm::any_of(fixes, isSame))
        continue;
      fix.problem = problem;
      fixes.push_back(std::move(fix));
    }
  }
  co_return fixes;
}

} // namespace mlird::features
