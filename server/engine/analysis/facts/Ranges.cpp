#include "engine/analysis/facts/Ranges.h"

#include "mlir/Analysis/DataFlow/ConstantPropagationAnalysis.h"
#include "mlir/Analysis/DataFlow/DeadCodeAnalysis.h"
#include "mlir/Analysis/DataFlow/IntegerRangeAnalysis.h"

namespace mlird::engine {

using namespace mlir::dataflow;

Ranges::Ranges(mlir::Operation &function) : function(function) {}
Ranges::~Ranges() = default;

mlir::DataFlowSolver *Ranges::solved() {
  if (solver)
    return solver->get();
  solver.emplace();
  auto fresh =
      std::make_unique<mlir::DataFlowSolver>(mlir::DataFlowConfig().setInterprocedural(false));
  fresh->load<DeadCodeAnalysis>();
  fresh->load<SparseConstantPropagation>();
  fresh->load<IntegerRangeAnalysis>();
  if (mlir::succeeded(fresh->initializeAndRun(&function)))
    solver = std::move(fresh);
  return solver->get();
}

std::optional<mlir::ConstantIntRanges> Ranges::of(mlir::Value value) {
  const auto *lattice = value.getType().isIntOrIndex() && solved()
                            ? solved()->lookupState<IntegerValueRangeLattice>(value)
                            : nullptr;
  if (!lattice || lattice->getValue().isUninitialized())
    return std::nullopt;
  const mlir::ConstantIntRanges &range = lattice->getValue().getValue();
  unsigned bits = range.smin().getBitWidth();
  bool isAny = bits == 0 || bits > 64 || range == mlir::ConstantIntRanges::maxRange(bits);
  return isAny ? std::nullopt : std::optional(range);
}

bool Ranges::isDead(mlir::Block &block) {
  if (!solved() || (block.getParentOp() == &function && block.isEntryBlock()))
    return false;
  const auto *state = solved()->lookupState<Executable>(solved()->getProgramPointBefore(&block));
  return !state || !state->isLive();
}

} // namespace mlird::engine
