#include "engine/review/Arithmetic.h"

#include "engine/review/Review.h"
#include "engine/review/Witness.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

using llvm::formatv;

// No interface says what an op computes.
constexpr StringRef divisions[] = {
    "arith.divsi",    "arith.divui",     "arith.ceildivsi", "arith.ceildivui", "arith.floordivsi",
    "arith.remsi",    "arith.remui",     "index.divs",      "index.divu",      "index.ceildivs",
    "index.ceildivu", "index.floordivs", "index.rems",      "index.remu",      "llvm.sdiv",
    "llvm.udiv",      "llvm.srem",       "llvm.urem"};
constexpr StringRef shifts[] = {"arith.shli", "arith.shrsi", "arith.shrui",
                                "index.shl",  "index.shrs",  "index.shru",
                                "llvm.shl",   "llvm.lshr",   "llvm.ashr"};

/// The first element of a constant, or the constant itself, that `isWrong`.
std::optional<llvm::APInt> findWrong(mlir::Attribute constant,
                                     llvm::function_ref<bool(const llvm::APInt &)> isWrong) {
  if (auto number = llvm::dyn_cast_if_present<mlir::IntegerAttr>(constant);
      number && isWrong(number.getValue()))
    return number.getValue();
  if (auto elements = llvm::dyn_cast_if_present<mlir::DenseIntElementsAttr>(constant))
    for (const llvm::APInt &element : elements) {
      if (isWrong(element))
        return element;
      if (elements.isSplat())
        break;
    }
  return std::nullopt;
}

void checkDivision(FunctionReview &review, mlir::Operation &op) {
  mlir::Value divisor = op.getOperand(1);
  auto witness = findWitness(review, op, divisor, 0, [&](Evaluator &evaluator) {
    return findWrong(evaluator.constantOf(divisor), std::mem_fn(&llvm::APInt::isZero)).has_value();
  });
  if (!witness)
    return;
  std::string when = witness->describe(review), name = review.nameOf(divisor);
  bool isCounter = witness->choices.size() == 1 && witness->choices.front().first == divisor;
  Problem &problem =
      review.warn(op, Code::DivisionByZero,
                  "division by zero" + (isCounter ? when : ": " + name + " is 0" + when));
  review.note(problem, divisor.getLoc(), name + " is defined here");
}

void checkShift(FunctionReview &review, mlir::Operation &op) {
  mlir::Value amount = op.getOperand(1);
  mlir::Type element = mlir::getElementTypeOrSelf(amount);
  unsigned width = element.isIndex() ? mlir::IndexType::kInternalStorageBitWidth
                                     : element.getIntOrFloatBitWidth();
  std::optional<llvm::APInt> wrong;
  auto witness = findWitness(review, op, amount, width, [&](Evaluator &evaluator) {
    wrong = findWrong(evaluator.constantOf(amount),
                      [&](const llvm::APInt &each) { return each.uge(width); });
    return wrong.has_value();
  });
  if (witness && witness->showsWrongPoison(op.getResult(0)))
    witness->addNotes(
        review, review.warn(op, Code::ShiftPastWidth,
                            formatv("shift by {0}{1}; {2} has {3} bits, so the result is poison",
                                    llvm::toString(*wrong, 10, /*Signed=*/width > 1),
                                    witness->describe(review), element, width)));
}

void checkStep(FunctionReview &review, mlir::Operation &op, const Counter &counter) {
  std::optional<int64_t> step;
  auto witness = findWitness(review, op, counter.step.inputs(), 0, [&](Evaluator &evaluator) {
    step = evaluator.numberOf(counter.step);
    return step && *step <= 0;
  });
  if (witness)
    witness->addNotes(
        review,
        review.warn(
            op, Code::LoopStep,
            formatv("the step is {0}{1}, and must be positive", *step, witness->describe(review)),
            *step < 0 ? "To go down, count up and subtract the counter from the start." : ""));
}

} // namespace

bool isDivision(mlir::Operation &op) {
  return llvm::is_contained(divisions, op.getName().getStringRef());
}
bool isShift(mlir::Operation &op) {
  return llvm::is_contained(shifts, op.getName().getStringRef());
}

void reviewArithmetic(FunctionReview &review) {
  for (mlir::Operation *op : review.ops) {
    // A mask may leave out the lanes that are wrong.
    if (op->getParentOp()->getName().getStringRef() == "vector.mask")
      continue;
    if (isDivision(*op))
      checkDivision(review, *op);
    else if (isShift(*op))
      checkShift(review, *op);
    for (const Counter &counter :
         op->getNumRegions() > 0 ? countersOf(*op) : llvm::SmallVector<Counter, 1>())
      if (!counter.step.inputs().empty())
        checkStep(review, *op, counter);
  }
}

} // namespace mlird::engine
