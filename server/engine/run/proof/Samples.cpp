#include "engine/run/proof/Samples.h"

#include "mlir/IR/Matchers.h"
#include <cmath>

namespace mlird::engine::proof {
namespace {

constexpr unsigned smallSamples = 24;
constexpr size_t maxConstants = 16;

} // namespace

Samples::Samples(llvm::ArrayRef<mlir::Operation *> functions) {
  for (mlir::Operation *function : functions)
    function->walk([&](mlir::Operation *op) {
      if (mlir::Attribute value;
          mlir::matchPattern(op, mlir::m_Constant(&value)) && constants.size() < maxConstants)
        constants.push_back(value);
    });
}

const Terms &Samples::choicesFor(mlir::Type element, bool isSmall) {
  Terms &list = choices[{element.getAsOpaquePointer(), isSmall}];
  if (!list.empty())
    return list;
  unsigned width = widthOf(element);
  auto real = llvm::dyn_cast<mlir::FloatType>(element);
  if (real)
    for (double number : {1.0, 0.0, -0.0, -1.0, 2.0, -2.0, 0.5, -0.5, 3.0, 1.5, -2.5, 0.25})
      list.push_back(termOf(number, element));
  else
    for (int64_t number : element.isIndex() ? std::vector<int64_t>{0, 1, 0, 1, 2, 3, 5}
                                            : std::vector<int64_t>{1, 0, -1, 2, -2, 3, 5, -7})
      list.push_back(
          termOf(llvm::APInt(64, number, /*isSigned=*/true).sextOrTrunc(width), element));
  if (isSmall)
    return list;

  std::vector<llvm::APInt> centres;
  for (bool isNegative : {false, true}) {
    using llvm::APFloat;
    if (!real)
      centres.push_back(isNegative ? llvm::APInt::getSignedMinValue(width)
                                   : llvm::APInt::getZero(width));
    else
      for (auto *edge : {APFloat::getInf, APFloat::getSmallestNormalized, APFloat::getSmallest})
        centres.push_back(edge(real.getFloatSemantics(), isNegative).bitcastToAPInt());
  }
  for (mlir::Attribute constant : constants) {
    if (auto integer = llvm::dyn_cast<mlir::IntegerAttr>(constant); integer && !real)
      centres.push_back(integer.getValue().sextOrTrunc(width));
    if (auto number = llvm::dyn_cast<mlir::FloatAttr>(constant);
        number && number.getType() == element)
      centres.push_back(number.getValue().bitcastToAPInt());
  }
  // The neighbours of an infinity are the largest float and a NaN.
  for (const llvm::APInt &centre : centres)
    for (const llvm::APInt &bits : {centre, centre - 1, centre + 1})
      list.push_back(termOf(bits, element));
  return list;
}

Inputs Samples::next(Wishes wishes) {
  static const Shape sizes[] = {{2}, {3}, {1}, {2, 3}, {4}, {3, 2}};
  Inputs inputs;
  inputs.sizes = sizes[count % std::size(sizes)];
  if (wishes.needsRoom && count >= std::size(sizes) && count % 3 == 0)
    inputs.sizes = {int64_t{8} << (count % 5)};
  inputs.pick = [this, wishes, isEarly = count < smallSamples](const Term &, mlir::Type element) {
    if (wishes.isTame && wishes.mayBeSpecial && !isEarly && element.isFloat() && random() % 8 == 0)
      return termOf(std::array{double(NAN), HUGE_VAL, -HUGE_VAL}[random() % 3], element);
    // Half of the indices stay small, or no access would be in range.
    bool isSmall =
        isEarly || (wishes.isTame && element.isFloat()) || (element.isIndex() && random() % 2 == 0);
    const Terms &list = choicesFor(element, isSmall);
    return list[random() % list.size()];
  };
  ++count;
  return inputs;
}

} // namespace mlird::engine::proof
