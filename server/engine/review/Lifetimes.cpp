// Memory, and the transform dialect's handles, which are freed by the op that consumes them.

#include "engine/analysis/facts/Buffers.h"
#include "engine/review/Review.h"
#include "engine/review/Witness.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

namespace effect = mlir::MemoryEffects;

bool isHandle(mlir::Value value) {
  return value.getType().getDialect().getNamespace() == "transform";
}

/// Its tokens decide when it happens, and not its place.
bool isAsynchronous(mlir::Operation &op) {
  return llvm::any_of(op.getResultTypes(), [](mlir::Type type) {
    return llvm::is_contained({"gpu", "async"}, type.getDialect().getNamespace());
  });
}

bool returnsFromFunction(mlir::Operation &op) {
  return op.hasTrait<mlir::OpTrait::ReturnLike>() &&
         llvm::isa<mlir::FunctionOpInterface>(op.getParentOp());
}

void warnOfLateUse(FunctionReview &review, mlir::OpOperand &use, mlir::Operation &free,
                   mlir::Value buffer) {
  std::string name = review.nameOf(use.get());
  if (use.get() != buffer)
    name += ", a view of " + review.nameOf(buffer) + ",";
  mlir::Operation &user = *use.getOwner();
  Problem &problem =
      isHandle(buffer)
          ? review.warn(user, Code::ConsumedHandle, name + " is used after it was consumed",
                        "Use a handle that the consuming op returns, or match the ops again.")
      : affects<effect::Free>(use) ? review.warn(user, Code::DoubleFree, name + " is freed twice")
      : returnsFromFunction(user)
          ? review.warn(user, Code::DanglingReturn, name + " is returned after it was freed")
          : review.warn(user, Code::UseAfterFree, name + " is used after it was freed");
  review.note(problem, free.getLoc(),
              isHandle(buffer) ? "it is consumed here" : "it is freed here");
  if (allocationOf(buffer) != Allocation::None)
    review.note(problem, buffer.getLoc(), "it is allocated here");
}

/// A free right in the body of a loop, of what was allocated outside it.
void checkRepetition(FunctionReview &review, mlir::Operation &free, mlir::Value buffer) {
  mlir::Operation &loop = *free.getParentOp();
  if (loop.isAncestor(buffer.getParentRegion()->getParentOp()))
    return;
  std::optional<int64_t> most;
  for (const Counter &counter : countersOf(loop))
    most = std::max(most, Evaluator(review.ranges).tripsOf(counter));
  if (most > 1 && mayRun(review, free))
    review.note(review.warn(free, Code::DoubleFree,
                            llvm::formatv("{0} is freed on each of the loop's {1} trips",
                                          review.nameOf(buffer), *most)),
                buffer.getLoc(), "it is defined here, outside the loop");
}

void checkFree(FunctionReview &review, mlir::Operation &free, mlir::Value buffer,
               llvm::DenseSet<mlir::Operation *> &warned) {
  for (mlir::OpOperand *use : usesOfBuffer(buffer)) {
    mlir::Operation &user = *use->getOwner();
    // A call may well leave its argument alone.
    bool needsIt =
        affects<effect::Read, effect::Write, effect::Free>(*use) || returnsFromFunction(user);
    if (needsIt && !free.isAncestor(&user) && review.dominance.properlyDominates(&free, &user) &&
        mayRun(review, user) && warned.insert(&user).second)
      warnOfLateUse(review, *use, free, buffer);
  }
  if (!warned.contains(&free) && !isHandle(buffer))
    checkRepetition(review, free, buffer);
}

void checkEscape(FunctionReview &review, mlir::OpOperand &returned) {
  mlir::Value buffer = bufferOf(returned.get());
  mlir::Operation &op = *returned.getOwner();
  if (allocationOf(buffer) != Allocation::Stack ||
      !op.getParentOp()->isAncestor(buffer.getDefiningOp()) || !mayRun(review, op))
    return;
  Problem &problem =
      review.warn(op, Code::DanglingReturn,
                  review.nameOf(returned.get()) + " is on the stack, and is gone once this returns",
                  "Allocate it with memref.alloc.");
  review.note(problem, buffer.getLoc(), "it is allocated here");
  constexpr StringRef onStack = "memref.alloca", onHeap = "memref.alloc";
  if (Offset name = review.offsetOf(buffer.getLoc());
      StringRef(review.part.text).substr(name).starts_with(onStack))
    problem.payload = payload::Remedy{"Allocate it with memref.alloc",
                                      {{{name, Offset(name + onStack.size())}, onHeap.str()}}};
}

} // namespace

void reviewLifetimes(FunctionReview &review) {
  llvm::DenseSet<mlir::Operation *> warned;
  for (mlir::Operation *op : review.ops) {
    // Where ops have no order, none comes after another.
    if (!mlir::mayHaveSSADominance(*op->getParentRegion()))
      continue;
    bool leavesScope =
        returnsFromFunction(*op) || op->getName().getStringRef() == "memref.alloca_scope.return";
    for (mlir::OpOperand &operand : op->getOpOperands()) {
      if (!llvm::isa<mlir::BaseMemRefType>(operand.get().getType()) && !isHandle(operand.get()))
        continue;
      if (leavesScope)
        checkEscape(review, operand);
      else if (affects<effect::Free>(operand) && !isAsynchronous(*op))
        checkFree(review, *op, bufferOf(operand.get()), warned);
    }
  }
}

} // namespace mlird::engine
