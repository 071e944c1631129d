#include "engine/review/Path.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/ParallelCombiningOpInterface.h"

namespace mlird::engine {
namespace {

std::optional<bool> holds(mlir::affine::AffineIfOp condition, Evaluator &evaluator) {
  mlir::IntegerSet set = condition.getIntegerSet();
  llvm::SmallVector<int64_t> sides =
      evaluator.numbersOf(mlir::AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                                               set.getConstraints(), set.getContext()),
                          condition.getOperands());
  if (sides.empty())
    return std::nullopt;
  return llvm::all_of(llvm::enumerate(sides), [&](auto side) {
    return set.isEq(side.index()) ? side.value() == 0 : side.value() >= 0;
  });
}

/// Adds, from the inside, the gates from the start of an op's region to the op.
void addGatesInRegion(mlir::Operation &op, llvm::ArrayRef<mlir::Operation *> assertions,
                      std::vector<Gate> &gates) {
  llvm::SmallPtrSet<mlir::Block *, 4> seen;
  for (mlir::Operation *end = &op;;) {
    mlir::Block *block = end->getBlock();
    for (mlir::Operation *assertion : llvm::reverse(assertions))
      if (assertion->getBlock() == block && assertion->isBeforeInBlock(end))
        gates.push_back(
            {.kind = Gate::Assertion, .op = assertion, .inputs = {assertion->getOperand(0)}});
    if (block->isEntryBlock())
      return;
    mlir::Block *before = block->getSinglePredecessor();
    if (!before || !seen.insert(block).second ||
        !llvm::isa<mlir::BranchOpInterface>(before->getTerminator())) {
      gates.push_back({.kind = Gate::Opaque, .op = end});
      return;
    }
    end = before->getTerminator();
    // Its other operands are the next block's arguments.
    if (end->getNumSuccessors() > 1)
      gates.push_back({.kind = Gate::Branch,
                       .op = end,
                       .block = block,
                       .inputs = end->getOperands().take_front()});
  }
}

void addGatesOfOwner(mlir::Block &entry, std::vector<Gate> &gates) {
  mlir::Operation *owner = entry.getParentOp();
  llvm::SmallVector<Counter, 1> counters = countersOf(*owner);
  if (!counters.empty() && counters.front().variable.getParentBlock() == &entry) {
    for (const Counter &counter : llvm::reverse(counters)) {
      Gate &gate = gates.emplace_back(Gate::Loop, owner, &entry, counter);
      for (const Bound *bound : {&counter.lower, &counter.upper, &counter.step})
        llvm::append_range(gate.inputs, bound->inputs());
    }
  } else if (llvm::isa<mlir::RegionBranchOpInterface>(owner) &&
             !llvm::isa<mlir::LoopLikeOpInterface>(owner)) {
    gates.push_back(
        {.kind = Gate::Region, .op = owner, .block = &entry, .inputs = owner->getOperands()});
  } else if (!llvm::isa<mlir::gpu::LaunchOp, mlir::InParallelOpInterface>(owner)) {
    gates.push_back({.kind = Gate::Opaque, .op = owner});
  }
}

} // namespace

std::optional<bool> Gate::isOpen(Evaluator &evaluator) const {
  if (kind == Opaque)
    return std::nullopt;
  if (kind == Assertion) {
    std::optional<int64_t> condition = evaluator.numberOf(inputs.front());
    return condition ? std::optional(*condition != 0) : std::nullopt;
  }
  if (auto condition = llvm::dyn_cast<mlir::affine::AffineIfOp>(op)) {
    std::optional<bool> isTrue = holds(condition, evaluator);
    return isTrue ? std::optional(*isTrue == (block->getParent() == &condition.getThenRegion()))
                  : std::nullopt;
  }
  llvm::SmallVector<mlir::Attribute> operands(op->getNumOperands());
  for (auto [operand, input] : llvm::zip(operands, inputs))
    operand = evaluator.constantOf(input);
  if (kind == Branch) {
    mlir::Block *next = llvm::cast<mlir::BranchOpInterface>(op).getSuccessorForOperands(operands);
    return next ? std::optional(next == block) : std::nullopt;
  }
  llvm::SmallVector<mlir::RegionSuccessor> entered;
  llvm::cast<mlir::RegionBranchOpInterface>(op).getEntrySuccessorRegions(operands, entered);
  return entered.size() == 1 ? std::optional(entered.front().getSuccessor() == block->getParent())
                             : std::nullopt;
}

std::vector<Gate> pathTo(mlir::Operation &op, mlir::Operation &function,
                         llvm::ArrayRef<mlir::Operation *> assertions) {
  std::vector<Gate> gates;
  for (mlir::Operation *inner = &op; inner != &function; inner = inner->getParentOp()) {
    addGatesInRegion(*inner, assertions, gates);
    if (inner->getParentOp() != &function)
      addGatesOfOwner(inner->getParentRegion()->front(), gates);
  }
  std::ranges::reverse(gates);
  return gates;
}

Dependencies::Dependencies(mlir::ValueRange values) {
  llvm::SetVector<mlir::Value> seen(values.begin(), values.end());
  for (size_t index = 0; index < seen.size(); ++index) {
    mlir::Value value = seen[index];
    mlir::Operation *op = value.getDefiningOp();
    if (std::optional<Id> id = idOf(value))
      ids[id->index()] = value;
    else if (llvm::APInt number; mlir::matchPattern(value, mlir::m_ConstantInt(&number)))
      numbers.insert(number.trySExtValue().value_or(0));
    else if (!op || op->getNumRegions() > 0 || !mlir::isMemoryEffectFree(op))
      leaves.insert(value);
    else
      seen.insert(op->operand_begin(), op->operand_end());
  }
}

} // namespace mlird::engine
