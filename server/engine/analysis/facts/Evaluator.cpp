#include "engine/analysis/facts/Evaluator.h"

#include "engine/analysis/facts/Folding.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

namespace mlird::engine {
namespace {

constexpr unsigned maxDepth = 200;
/// Sums and differences of numbers below this do not overflow.
constexpr int64_t maxMagnitude = int64_t{1} << 61;

} // namespace

llvm::SmallVector<mlir::Value> Bound::inputs() const {
  if (auto value = llvm::dyn_cast_if_present<mlir::Value>(direct))
    return {value};
  return llvm::to_vector(operands);
}

llvm::SmallVector<Counter, 1> countersOf(mlir::Operation &op) {
  llvm::SmallVector<Counter, 1> counters;
  mlir::Builder builder(op.getContext());
  // The interface tells an affine loop's bounds only where they are constants.
  if (auto loop = llvm::dyn_cast<mlir::affine::AffineForOp>(op))
    return {{loop.getInductionVar(),
             {{}, loop.getLowerBoundMap(), loop.getLowerBoundOperands(), /*takesGreatest=*/true},
             {{}, loop.getUpperBoundMap(), loop.getUpperBoundOperands()},
             {builder.getIndexAttr(loop.getStepAsInt())}}};
  if (auto loop = llvm::dyn_cast<mlir::affine::AffineParallelOp>(op)) {
    for (auto [index, variable] : llvm::enumerate(loop.getIVs()))
      counters.push_back({variable,
                          {{},
                           loop.getLowerBoundMap(index),
                           loop.getLowerBoundsOperands(),
                           /*takesGreatest=*/true},
                          {{}, loop.getUpperBoundMap(index), loop.getUpperBoundsOperands()},
                          {builder.getIndexAttr(loop.getSteps()[index])}});
    return counters;
  }
  auto loop = llvm::dyn_cast<mlir::LoopLikeOpInterface>(op);
  if (!loop)
    return {};
  auto variables = loop.getLoopInductionVars();
  auto lower = loop.getLoopLowerBounds(), upper = loop.getLoopUpperBounds(),
       steps = loop.getLoopSteps();
  auto boundOf = [&](mlir::OpFoldResult given) {
    return Bound{.direct = given, .isUnsigned = isUnsignedLoop(op)};
  };
  if (variables && lower && upper && steps)
    for (auto [variable, from, to, step] : llvm::zip(*variables, *lower, *upper, *steps))
      counters.push_back({variable, boundOf(from), boundOf(to), boundOf(step)});
  return counters;
}

void Evaluator::assign(mlir::Value counter, std::optional<int64_t> number) {
  known.clear();
  if (number)
    counters[counter] = *number;
  else
    counters.erase(counter);
}

void Evaluator::assign(Id id, std::optional<int64_t> number) {
  known.clear();
  ids[id.index()] = number;
}

mlir::Attribute Evaluator::constantOf(mlir::Value value, unsigned depth) {
  if (auto [found, isNew] = known.try_emplace(value); !isNew || depth > maxDepth)
    return found->second;
  mlir::Attribute constant = compute(value, depth + 1);
  // Some folders take poison for a number.
  if (!llvm::isa_and_present<mlir::IntegerAttr, mlir::DenseIntElementsAttr>(constant))
    constant = nullptr;
  // Folders compute an `index` in 64 bits, whatever the target has.
  if (auto number = llvm::dyn_cast_if_present<mlir::IntegerAttr>(constant);
      number && value.getType().isIndex() && !number.getValue().isSignedIntN(ranges.indexBits))
    constant = nullptr;
  if (auto range = constant ? std::nullopt : ranges.of(value); range && range->getConstantValue())
    constant = mlir::IntegerAttr::get(value.getType(), *range->getConstantValue());
  return known[value] = constant;
}

mlir::Attribute Evaluator::compute(mlir::Value value, unsigned depth) {
  auto attributeOf = [&](int64_t number) {
    return mlir::IntegerAttr::get(value.getType(), number);
  };
  if (auto found = counters.find(value); found != counters.end())
    return attributeOf(found->second);
  if (std::optional<Id> id = idOf(value))
    return ids[id->index()] ? attributeOf(*ids[id->index()]) : nullptr;
  mlir::Operation *op = value.getDefiningOp();
  if (mlir::Attribute constant; mlir::matchPattern(value, mlir::m_Constant(&constant)))
    return constant;
  if (!op || op->getNumRegions() > 0 || !mlir::getElementTypeOrSelf(value).isIntOrIndex() ||
      !mlir::isMemoryEffectFree(op))
    return nullptr;
  return foldResult(llvm::cast<mlir::OpResult>(value),
                    [&](mlir::Value other) { return constantOf(other, depth); });
}

std::optional<int64_t> Evaluator::numberOf(mlir::OpFoldResult value) {
  auto given = llvm::dyn_cast_if_present<mlir::Value>(value);
  auto number = llvm::dyn_cast_if_present<mlir::IntegerAttr>(
      given ? constantOf(given) : llvm::dyn_cast_if_present<mlir::Attribute>(value));
  std::optional<int64_t> small = number ? number.getValue().trySExtValue() : std::nullopt;
  return small && *small > -maxMagnitude && *small < maxMagnitude ? small : std::nullopt;
}

llvm::SmallVector<int64_t> Evaluator::numbersOf(mlir::AffineMap map, mlir::ValueRange operands) {
  llvm::SmallVector<mlir::Attribute> given, results;
  for (mlir::Value operand : operands)
    given.push_back(constantOf(operand));
  llvm::SmallVector<int64_t> numbers;
  if (mlir::succeeded(map.constantFold(given, results)))
    for (mlir::Attribute result : results)
      if (std::optional<int64_t> number = numberOf(result))
        numbers.push_back(*number);
  return numbers.size() == map.getNumResults() ? numbers : llvm::SmallVector<int64_t>();
}

std::optional<int64_t> Evaluator::numberOf(const Bound &bound) {
  if (bound.direct) {
    std::optional<int64_t> number = numberOf(bound.direct);
    if (!number || *number >= 0 || !bound.isUnsigned)
      return number;
    mlir::Type type = llvm::cast<mlir::Value>(bound.direct).getType();
    if (type.isIndex() || type.getIntOrFloatBitWidth() >= llvm::Log2_64(maxMagnitude))
      return std::nullopt;
    return *number + (int64_t{1} << type.getIntOrFloatBitWidth());
  }
  llvm::SmallVector<int64_t> numbers = numbersOf(bound.map, bound.operands);
  if (numbers.empty())
    return std::nullopt;
  return bound.takesGreatest ? std::ranges::max(numbers) : std::ranges::min(numbers);
}

std::optional<int64_t> Evaluator::tripsOf(const Counter &counter) {
  std::optional<int64_t> lower = numberOf(counter.lower), upper = numberOf(counter.upper),
                         step = numberOf(counter.step);
  if (!lower || !upper || !step || *step <= 0)
    return std::nullopt;
  return *upper <= *lower ? 0 : (*upper - *lower - 1) / *step + 1;
}

std::optional<int64_t> Evaluator::sizeOf(mlir::Value shaped, unsigned dimension) {
  auto type = llvm::cast<mlir::ShapedType>(shaped.getType());
  if (auto vector = llvm::dyn_cast<mlir::VectorType>(type);
      vector && vector.getScalableDims()[dimension])
    return std::nullopt;
  if (!type.isDynamicDim(dimension))
    return type.getDimSize(dimension);
  auto [size, isNew] = sizes.try_emplace({shaped, dimension});
  if (isNew && shaped.getDefiningOp())
    size->second = mlir::ValueBoundsConstraintSet::computeConstantBound(
        mlir::presburger::BoundType::EQ, {shaped, dimension});
  return size->second;
}

} // namespace mlird::engine
