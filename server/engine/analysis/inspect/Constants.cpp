#include "engine/analysis/inspect/Constants.h"

#include "engine/analysis/facts/Folding.h"
#include "mlir/Analysis/DataFlow/ConstantPropagationAnalysis.h"
#include "mlir/Analysis/DataFlow/DeadCodeAnalysis.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlird::engine {
namespace {

/// A function up to this size gets the whole analysis. In a larger one, or one with errors, a value
/// is folded from its operands, which misses what flows through branches and loops.
constexpr Offset maxPropagatedBytes = 48 * 1024;
constexpr unsigned maxFoldDepth = 200;

/// Some folders take a poison constant for a number, and read memory that is not theirs.
bool isPoison(const Item &op) { return op.opName() == "ub.poison"; }

bool isSoundThroughout(const Item &op) {
  bool sound = true;
  op.walk([&](const Item &item) {
    const Node *node = nodeOf(item);
    sound &= !isPoison(item);
    sound &= !node || (node->state != Node::StandIn && (node->ops.empty() || !node->failed) &&
                       node->read().looseUses.empty() && !hasError(node->read().findings));
    return sound;
  });
  return sound;
}

} // namespace

mlir::Operation *functionAround(mlir::Value value) {
  mlir::Operation *function = value.getParentRegion()->getParentOp();
  while (!function->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>())
    function = function->getParentOp();
  return function;
}

bool isAnalysable(mlir::Operation &function) {
  const Item &item = nodeOf(&function)->item;
  return item.length <= maxPropagatedBytes && isSoundThroughout(item);
}

mlir::Attribute Constants::valueOf(mlir::Value value, Context &context) {
  mlir::Operation *function = functionAround(value);
  if (!propagated.contains(function))
    propagated[function] = propagate(*function, context);
  if (!propagated[function])
    context.run([&] { return bool(fold(value, 0)); });
  return known.lookup(value);
}

bool Constants::propagate(mlir::Operation &function, Context &context) {
  if (!isAnalysable(function))
    return false;
  using namespace mlir::dataflow;
  return context
      .run([&] {
        // Folders may change the op that they are given.
        mlir::IRMapping copies;
        mlir::OwningOpRef<mlir::Operation *> copy = function.clone(copies);
        mlir::DataFlowSolver solver(mlir::DataFlowConfig().setInterprocedural(false));
        solver.load<DeadCodeAnalysis>();
        solver.load<SparseConstantPropagation>();
        if (mlir::failed(solver.initializeAndRun(*copy)))
          return false;
        for (auto [original, copied] : copies.getValueMap()) {
          const auto *lattice = solver.lookupState<Lattice<ConstantValue>>(copied);
          if (lattice && !lattice->getValue().isUninitialized())
            known[original] = lattice->getValue().getConstantValue();
        }
        return true;
      })
      .succeeded;
}

mlir::Attribute Constants::fold(mlir::Value value, unsigned depth) {
  mlir::Operation *op = value.getDefiningOp();
  const Node *node = op ? nodeOf(op) : nullptr;
  if (!node || !node->isSound() || isPoison(node->item) || op->getNumRegions() != 0 ||
      depth > maxFoldDepth || !known.try_emplace(value).second)
    return known.lookup(value);

  auto constantOf = [&](mlir::Value other) { return fold(other, depth + 1); };
  if (op->getNumOperands() > 0 && llvm::none_of(op->getOperands(), constantOf))
    return nullptr;
  mlir::Attribute constant = foldResult(llvm::cast<mlir::OpResult>(value), constantOf);
  return known[value] = constant;
}

} // namespace mlird::engine
