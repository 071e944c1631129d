#include "engine/run/Arguments.h"

#include "engine/review/Accesses.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMInterfaces.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include <cmath>

namespace mlird::engine::run {
namespace {

constexpr size_t maxConstants = 16;
/// A larger number might be the count of a loop that takes too long.
constexpr int64_t maxCount = 1024;

/// How many elements a dimension can have before they reach those of one with a larger stride.
int64_t roomIn(mlir::Type type, unsigned dimension) {
  auto buffer = llvm::dyn_cast<mlir::MemRefType>(type);
  llvm::SmallVector<int64_t> strides;
  int64_t offset = 0, room = INT64_MAX;
  if (buffer && mlir::succeeded(buffer.getStridesAndOffset(strides, offset)) &&
      strides[dimension] > 0)
    for (int64_t other : strides)
      room = other > strides[dimension] ? std::min(room, other / strides[dimension]) : room;
  return room;
}

bool hasFastMathFlags(mlir::Operation &op) {
  auto ofArith = llvm::dyn_cast<mlir::arith::ArithFastMathInterface>(op);
  auto ofLlvm = llvm::dyn_cast<mlir::LLVM::FastmathFlagsInterface>(op);
  return (ofArith && ofArith.getFastMathFlagsAttr() &&
          ofArith.getFastMathFlagsAttr().getValue() != mlir::arith::FastMathFlags::none) ||
         (ofLlvm && ofLlvm.getFastmathAttr() &&
          ofLlvm.getFastmathAttr().getValue() != mlir::LLVM::FastmathFlags::none);
}

} // namespace

ArgumentMaker::ArgumentMaker(mlir::FunctionOpInterface function, unsigned threads)
    : threads(threads), agreed(*function) {
  function->walk([&](mlir::Operation *op) {
    repeats |= llvm::isa<mlir::LoopLikeOpInterface, mlir::CallOpInterface>(op) ||
               op->getNumSuccessors() > 0;
    if (mlir::Attribute value;
        mlir::matchPattern(op, mlir::m_Constant(&value)) && constants.size() < maxConstants)
      constants.push_back(value);
  });
  function->getParentOp()->walk([&](mlir::Operation *op) { hasFastMath |= hasFastMathFlags(*op); });
}

int64_t ArgumentMaker::limitOf(mlir::Value argument) const {
  int64_t limit = dynamicSize;
  for (mlir::Operation *user : argument.getUsers())
    for (const Access &access : accessesOf(*user))
      if (access.first.direct == mlir::OpFoldResult(argument)) {
        int64_t count = access.count ? mlir::getConstantIntValue(access.count).value_or(1) : 1;
        limit = std::min(limit,
                         agreed.required({access.source, access.dimension}).value_or(dynamicSize) -
                             count + 1);
      }
  return limit;
}

std::vector<uint64_t> ArgumentMaker::edgesOf(mlir::Type element, bool mayBeCount) const {
  std::vector<uint64_t> edges;
  auto add = [&](double number) { edges.push_back(bitsOfNumber(element, number)); };
  for (double number : {0.0, -0.0, 1.0, -1.0})
    add(number);
  // The largest floats are left out: a sum in another order would overflow elsewhere.
  for (double number : {HUGE_VAL, -HUGE_VAL, double(NAN)})
    if (element.isFloat() && bitsOf(element) >= 16 && !hasFastMath)
      add(number);
  if (!element.isFloat() && !mayBeCount)
    llvm::append_values(edges, llvm::maxIntN(bitsOf(element)),
                        uint64_t{1} << (bitsOf(element) - 1));
  for (mlir::Attribute constant : constants) {
    if (auto real = llvm::dyn_cast<mlir::FloatAttr>(constant);
        real && element.isFloat() && std::abs(real.getValueAsDouble()) <= maxCount)
      add(real.getValueAsDouble());
    auto integer = llvm::dyn_cast<mlir::IntegerAttr>(constant);
    if (integer && !element.isFloat() && (!mayBeCount || integer.getValue().abs().ule(maxCount)))
      for (uint64_t step : {-1, 0, 1})
        edges.push_back((integer.getValue().sextOrTrunc(64).getZExtValue() + step) &
                        llvm::maxUIntN(bitsOf(element)));
  }
  return edges;
}

llvm::Expected<Array> ArgumentMaker::make(mlir::BlockArgument argument, Kind kind,
                                          std::mt19937 &random) const {
  std::vector<int64_t> sizes(std::max(rankOf(argument), 1U), dynamicSize);
  sizes.back() = std::max<int64_t>(dynamicSize, threads);
  for (unsigned index = 0; index < rankOf(argument); ++index)
    sizes[index] = agreed.required({argument, index})
                       .value_or(std::min(sizes[index], roomIn(argument.getType(), index)));
  llvm::Expected<Array> array = emptyArray(argument.getType(), sizes);
  if (!array)
    return array;
  mlir::Type element = array->element;
  std::vector<uint64_t> choices;
  if (kind == Zeros || kind == Ones) {
    choices = {bitsOfNumber(element, kind == Ones)};
  } else if (element.isIndex()) {
    int64_t limit = limitOf(argument);
    for (int64_t index = kind == Edges || limit <= 1 ? 0 : 1; index < std::max<int64_t>(limit, 1);
         ++index)
      choices.push_back(index);
  } else if (kind == Edges) {
    choices = edgesOf(element, repeats && array->shape.empty());
  } else {
    bool mayBeNegative = !element.isUnsignedInteger() && (kind == Signed || !array->shape.empty());
    for (int number = -16; number <= 16; ++number)
      if (element.isFloat() || number > 0 || (number < 0 && mayBeNegative))
        choices.push_back(bitsOfNumber(element, element.isFloat() ? number / 4.0 : number));
  }
  while (array->bits.size() < array->size())
    array->bits.push_back(choices[random() % choices.size()]);
  return array;
}

} // namespace mlird::engine::run
