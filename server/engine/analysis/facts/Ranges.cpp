#include "engine/analysis/facts/Ranges.h"

#include "mlir/Analysis/DataFlow/ConstantPropagationAnalysis.h"
#include "mlir/Analysis/DataFlow/DeadCodeAnalysis.h"
#include "mlir/Analysis/DataFlow/IntegerRangeAnalysis.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlird::engine {

using namespace mlir::dataflow;

bool isUnsignedLoop(mlir::Operation &op) { return op.hasAttr("unsignedCmp"); }

/// MLIR's analysis reads each loop's bounds with a sign.
static bool hasMisreadLoop(mlir::Operation &function) {
  auto mayBeNegative = [](mlir::Value bound) {
    llvm::APInt number;
    return !mlir::matchPattern(bound, mlir::m_ConstantInt(&number)) || number.isNegative();
  };
  bool found = false;
  function.walk([&](mlir::Operation *op) {
    // The operands start with the bounds and the step.
    found |= isUnsignedLoop(*op) && llvm::any_of(op->getOperands().take_front(3), mayBeNegative);
  });
  return found;
}

namespace {

/// MLIR's analysis assumes that a loop can tell its bounds, and reads stray memory where it cannot,
/// as for `affine.for %i = 0 to %n`. Such a counter may have any value.
struct RangeAnalysis : IntegerRangeAnalysis {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RangeAnalysis)
  using IntegerRangeAnalysis::IntegerRangeAnalysis;

  void visitNonControlFlowArguments(mlir::Operation *op, const mlir::RegionSuccessor &successor,
                                    llvm::ArrayRef<IntegerValueRangeLattice *> arguments,
                                    unsigned first) override {
    auto loop = llvm::dyn_cast<mlir::LoopLikeOpInterface>(op);
    if (loop && !(loop.getLoopLowerBounds() && loop.getLoopUpperBounds() && loop.getLoopSteps()))
      SparseForwardDataFlowAnalysis::visitNonControlFlowArguments(op, successor, arguments, first);
    else
      IntegerRangeAnalysis::visitNonControlFlowArguments(op, successor, arguments, first);
  }
};

} // namespace

Ranges::Ranges(mlir::Operation &function)
    : indexBits(mlir::DataLayout::closest(&function).getTypeSizeInBits(
          mlir::IndexType::get(function.getContext()))),
      function(function) {}
Ranges::~Ranges() = default;

mlir::DataFlowSolver *Ranges::solved() {
  if (solver)
    return solver->get();
  solver.emplace();
  if (indexBits != mlir::IndexType::kInternalStorageBitWidth || hasMisreadLoop(function))
    return nullptr;
  auto fresh =
      std::make_unique<mlir::DataFlowSolver>(mlir::DataFlowConfig().setInterprocedural(false));
  fresh->load<DeadCodeAnalysis>();
  fresh->load<SparseConstantPropagation>();
  fresh->load<RangeAnalysis>();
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
