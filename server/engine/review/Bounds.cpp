#include "engine/review/Accesses.h"
#include "engine/review/Path.h"
#include "engine/review/Review.h"
#include "engine/review/Witness.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

using llvm::formatv;

class BoundsCheck {
public:
  BoundsCheck(FunctionReview &review, mlir::Operation &op, const Access &access, Evaluator &plain)
      : review(review), op(op), access(access), plain(plain),
        size(plain.sizeOf(access.source, access.dimension)),
        index(llvm::dyn_cast_if_present<mlir::Value>(access.first.direct)) {}

  /// True if it has warned.
  bool run() {
    std::optional<int64_t> reach = reachOf(plain);
    std::optional<mlir::ConstantIntRanges> range = index ? review.ranges.of(index) : std::nullopt;
    if (range && reach && range->smin().isNonNegative() && *reach >= 0 && size &&
        range->smax().slt(*size - *reach))
      return false;
    if (isOfVector())
      return byWitness();
    return byWitness() || (reach && range && byRange(*range)) ||
           (reach && index && !size && bySymbolicSize(*reach));
  }

private:
  /// How far the last element is from the first; nothing if there may be none.
  std::optional<int64_t> reachOf(Evaluator &evaluator) const {
    std::optional<int64_t> count = access.count ? evaluator.numberOf(access.count) : 1,
                           stride = access.stride ? evaluator.numberOf(access.stride) : 1;
    return count > 0 && stride ? llvm::checkedMul(*count - 1, *stride) : std::nullopt;
  }

  /// Past the end of a vector there is only poison, and the index -1 asks for that.
  bool isOfVector() const { return llvm::isa<mlir::VectorType>(access.source.getType()); }

  bool isOutside(int64_t number) const {
    return number < (isOfVector() ? -1 : 0) || (size && number >= *size);
  }

  bool byWitness() {
    llvm::SmallVector<mlir::Value> inputs = access.first.inputs();
    for (mlir::OpFoldResult more : {access.count, access.stride})
      llvm::append_range(inputs, Bound{more}.inputs());
    std::string indices;
    auto witness = findWitness(review, op, inputs, size.value_or(0), [&](Evaluator &evaluator) {
      std::optional<int64_t> first = evaluator.numberOf(access.first), reach = reachOf(evaluator);
      std::optional<int64_t> last =
          first && reach ? llvm::checkedAdd(*first, *reach) : std::nullopt;
      if (!last || !(isOutside(*first) || isOutside(*last)))
        return false;
      indices = first == last ? formatv("index {0}", *first).str()
                              : formatv("indices {0} to {1}", *first, *last).str();
      return true;
    });
    if (!witness || (isOfVector() && !witness->showsWrongPoison(op.getResult(0))))
      return false;
    witness->addNotes(review, warn(indices + witness->describe(review)));
    return true;
  }

  bool byRange(const mlir::ConstantIntRanges &range) {
    if (!(range.smax().isNegative() || (size && range.smin().sge(*size))) || !mayRun(review, op))
      return false;
    warn(range.smax().isNegative()
             ? formatv("the index is at most {0}", range.smax().getSExtValue()).str()
             : formatv("the index is at least {0}", range.smin().getSExtValue()).str());
    return true;
  }

  /// The index is the size itself, or is on the last trip of a loop up to the size.
  bool bySymbolicSize(int64_t reach) {
    using Bounds = mlir::ValueBoundsConstraintSet;
    auto pastSize = [&](mlir::Value value) -> std::optional<int64_t> {
      return Bounds::computeConstantDelta(value, access.source, std::nullopt, access.dimension);
    };
    auto describe = [](int64_t excess) {
      return excess == 0 ? "the index is the size"
                         : formatv("the index is {0} past the size", excess).str();
    };
    if (std::optional<int64_t> excess = pastSize(index);
        excess && *excess + reach >= 0 && mayRun(review, op)) {
      warn(describe(*excess + reach));
      return true;
    }
    // Only loops may lie between that one and the op, and its counter must not decide whether they
    // run.
    std::vector<Gate> gates = pathTo(op, review.function, review.assertions);
    Dependencies ofIndex(index);
    for (const Gate &gate : llvm::reverse(gates)) {
      if (gate.kind != Gate::Loop)
        return false;
      mlir::Value counter = gate.counter.variable;
      if (!ofIndex.leaves.contains(counter)) {
        if (plain.tripsOf(gate.counter).value_or(0) == 0)
          return false;
        continue;
      }
      auto upper = llvm::dyn_cast_if_present<mlir::Value>(gate.counter.upper.direct);
      if (const Bound &bound = gate.counter.upper;
          !bound.direct && bound.operands.size() == 1 && bound.map.getNumResults() == 1 &&
          llvm::isa<mlir::AffineSymbolExpr, mlir::AffineDimExpr>(bound.map.getResult(0)))
        upper = bound.operands.front();
      if (!upper || plain.numberOf(gate.counter.step) != 1)
        return false;
      std::optional<int64_t> ahead = Bounds::computeConstantDelta(index, counter),
                             end = pastSize(upper);
      if (!ahead || !end || *end - 1 + *ahead + reach < 0 || !mayRun(review, op))
        return false;
      Problem &problem = warn(describe(*end - 1 + *ahead + reach) +
                              " on the last trip of the loop over " + review.nameOf(counter));
      review.note(problem, counter.getLoc(), "the loop is here");
      return true;
    }
    return false;
  }

  Problem &warn(const std::string &what) {
    bool hasRows = llvm::cast<mlir::ShapedType>(access.source.getType()).getRank() > 1;
    std::string where = hasRows ? formatv(" in dimension {0}", access.dimension).str() : "";
    Problem &problem =
        review.warn(op, Code::OutOfBounds,
                    formatv("out of bounds of {0}{1}: {2}{3}", review.nameOf(access.source), where,
                            what, size ? formatv("; the size is {0}", *size).str() : ""));
    review.note(problem, access.source.getLoc(), review.nameOf(access.source) + " is defined here");
    return problem;
  }

  FunctionReview &review;
  mlir::Operation &op;
  const Access &access;
  /// It has no counter assigned.
  Evaluator &plain;
  std::optional<int64_t> size;
  /// Null if a map gives it.
  mlir::Value index;
};

} // namespace

void reviewBounds(FunctionReview &review) {
  Evaluator plain(review.ranges);
  for (mlir::Operation *op : review.ops)
    for (const Access &access : accessesOf(*op))
      if (BoundsCheck(review, *op, access, plain).run())
        break;
}

} // namespace mlird::engine
