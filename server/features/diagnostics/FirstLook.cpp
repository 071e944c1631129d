#include "features/diagnostics/FirstLook.h"

#include "document/Units.h"
#include "features/diagnostics/Advice.h"
#include "features/diagnostics/MissingSymbol.h"

namespace mlird::features {

/// More would not be judged much sooner than the whole.
constexpr size_t maxBytes = 256 << 10, maxErrors = 100;

std::optional<FirstLook> FirstLook::at(const Snapshot &snapshot, Range shown) {
  const syntax::Chunk &chunk = snapshot.tree().chunkAt(shown.begin);
  if (!chunk.isIr || chunk.isInLog || !chunk.repairs.empty() ||
      !snapshot.tree().runDirectives().empty() || snapshot.compiler() ||
      !snapshot.project()->ownMlir.empty())
    return std::nullopt;
  std::vector<Unit> units;
  addUnits(chunk.region(), shown, units);
  FirstLook look;
  std::vector<Item *> ops;
  for (const Unit &unit : units)
    if (unit.range.size() <= maxBytes && unit.ops.front()->symbol()) {
      look.functions.push_back(unit.range);
      llvm::append_range(ops, unit.ops);
    }
  if (ops.empty())
    return std::nullopt;
  look.slice = sliceForVerifier(snapshot, ops);
  return look.slice.excerpt.size() <= 2 * maxBytes ? std::optional(std::move(look)) : std::nullopt;
}

std::vector<Problem> FirstLook::errorsIn(const engine::Verdict &verdict,
                                         const Snapshot &snapshot) const {
  auto toSource = [&](Range range) {
    return Range{slice.excerpt.toSource(range.begin), slice.excerpt.toSource(range.end)};
  };
  std::vector<Problem> errors;
  for (Problem problem : verdict.problems) {
    // The project may yet turn out to define it.
    if (problem.code == Code::UnknownDialect || problem.code == Code::UnknownOp)
      return {};
    problem.range = toSource(problem.range);
    // An unknown op elsewhere may define a symbol.
    if (!problem.isError() || errors.size() == maxErrors ||
        isAtUseOfMissingSymbol(snapshot.tree(), problem) ||
        llvm::none_of(functions, [&](Range each) { return each.covers(problem.range); }))
      continue;
    for (Note &note : problem.notes)
      note.range = toSource(note.range);
    advise(snapshot, errors.emplace_back(std::move(problem)));
  }
  return errors;
}

} // namespace mlird::features
