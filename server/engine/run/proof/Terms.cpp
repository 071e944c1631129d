#include "engine/run/proof/Terms.h"

#include "engine/analysis/verify/Explain.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine::proof {

z3::context &terms() {
  // Never destroyed: that is slow, and the process ends soon.
  static z3::context &context = *new z3::context;
  return context;
}

Term truth(bool value) { return terms().bool_val(value); }

Term no(const Term &claim) {
  return claim.is_true() ? truth(false) : claim.is_false() ? truth(true) : !claim;
}

Term both(const Term &one, const Term &other) {
  return one.is_false() || other.is_true() || z3::eq(one, other) ? one
         : other.is_false() || one.is_true()                     ? other
                                                                 : one && other;
}

Term either(const Term &one, const Term &other) {
  return one.is_true() || other.is_false() || z3::eq(one, other) ? one
         : other.is_true() || one.is_false()                     ? other
                                                                 : one || other;
}

Term choose(const Term &condition, const Term &then, const Term &otherwise) {
  return condition.is_true() || z3::eq(then, otherwise) ? then
         : condition.is_false()                         ? otherwise
                                                        : z3::ite(condition, then, otherwise);
}

Term same(const Term &one, const Term &other) {
  return z3::eq(one, other)
             ? truth(true)
             : settled(z3::to_expr(terms(), Z3_mk_eq(terms(), one, other)), {one, other});
}

bool isConstant(const Term &term) { return Z3_is_numeral_ast(terms(), term); }

Term settled(const Term &term, llvm::ArrayRef<Term> operands) {
  return !isConstant(term) && llvm::all_of(operands, isConstant) ? term.simplify() : term;
}

Term indexTerm(int64_t number) { return terms().bv_val(number, 64); }

std::optional<int64_t> numberIn(const Term &term) {
  uint64_t bits = 0;
  if (!term.is_bv() || term.get_sort().bv_size() > 64 || !term.is_numeral_u64(bits))
    return std::nullopt;
  return llvm::SignExtend64(bits, term.get_sort().bv_size());
}

Term advance(const Term &base, const Term &count, const Term &step) {
  std::optional<uint64_t> start = numberIn(base), times = numberIn(count), stride = numberIn(step);
  if (start && times && stride)
    return indexTerm(static_cast<int64_t>(*start + *times * *stride));
  Term product = stride == 1U ? count : count * step;
  return times == 0U ? base : start == 0U ? product : base + product;
}

Term isBelow(const Term &index, int64_t size) {
  std::optional<int64_t> number = numberIn(index);
  return number ? truth(*number >= 0 && *number < size) : z3::ult(index, indexTerm(size));
}

bool isNumber(mlir::Type type) {
  return type.isIndex() || (type.isInteger() && widthOf(type) > 0 && widthOf(type) <= 256) ||
         type.isF16() || type.isBF16() || type.isF32() || type.isF64();
}

unsigned widthOf(mlir::Type number) {
  return number.isIndex() ? 64 : number.getIntOrFloatBitWidth();
}

z3::sort sortOf(mlir::Type element) {
  if (!isNumber(element))
    return terms().uninterpreted_sort(print(element).c_str());
  if (auto real = llvm::dyn_cast<mlir::FloatType>(element))
    return terms().fpa_sort(real.getWidth() - real.getFPMantissaWidth(), real.getFPMantissaWidth());
  return terms().bv_sort(widthOf(element));
}

Term termOf(const llvm::APInt &bits, mlir::Type number) {
  Term integer =
      terms().bv_val(llvm::toString(bits, 10, /*Signed=*/false).c_str(), widthOf(number));
  return number.isIntOrIndex() ? integer : integer.mk_from_ieee_bv(sortOf(number)).simplify();
}

Term termOf(double value, mlir::Type number) {
  return termOf(mlir::FloatAttr::get(number, value).getValue().bitcastToAPInt(), number);
}

uint64_t bitsIn(const Term &constant, mlir::Type number) {
  auto real = llvm::dyn_cast<mlir::FloatType>(number);
  if (!isConstant(constant) || widthOf(number) > 64)
    throw NoMeaning{"a value of type " + print(number) + " cannot be shown"};
  if (real && Z3_fpa_is_numeral_nan(terms(), constant))
    return llvm::APFloat::getQNaN(real.getFloatSemantics()).bitcastToAPInt().getZExtValue();
  return (real ? constant.mk_to_ieee_bv().simplify() : constant).get_numeral_uint64();
}

Scalar poisonOf(mlir::Type element) {
  return {isNumber(element) ? termOf(llvm::APInt::getZero(widthOf(element)), element)
                            : terms().constant("poison", sortOf(element)),
          truth(true)};
}

Scalar choose(const Term &condition, const Scalar &then, const Scalar &otherwise) {
  return {choose(condition, then.term, otherwise.term),
          choose(condition, then.isPoison, otherwise.isPoison)};
}

Value valueOf(mlir::Type element, Scalar scalar) { return {element, {}, {std::move(scalar)}}; }

Value filled(mlir::Type element, llvm::ArrayRef<int64_t> shape, const Scalar &scalar) {
  uint64_t count = 1;
  for (int64_t size : shape)
    count = llvm::SaturatingMultiply<uint64_t>(count, size);
  if (count > maxElements ||
      !llvm::all_of(shape, [](int64_t size) { return size >= 0 && size <= maxElements; }))
    throw NoMeaning{"an array has more than " + std::to_string(maxElements) + " elements"};
  return {element, Shape(shape), std::vector(count, scalar)};
}

Value valueOf(mlir::Attribute constant, mlir::Type type) {
  if (auto integer = llvm::dyn_cast<mlir::IntegerAttr>(constant); integer && isNumber(type))
    return valueOf(type, {termOf(integer.getValue().sextOrTrunc(widthOf(type)), type)});
  if (auto real = llvm::dyn_cast<mlir::FloatAttr>(constant); real && real.getType() == type)
    return valueOf(type, {termOf(real.getValue().bitcastToAPInt(), type)});
  Value value;
  auto add = [&](mlir::Attribute each) {
    value.elements.push_back(valueOf(each, value.element).elements.front());
  };
  if (auto parts = llvm::dyn_cast<mlir::ArrayAttr>(constant);
      parts && llvm::isa<mlir::ComplexType>(type)) {
    value = {llvm::cast<mlir::ComplexType>(type).getElementType(), {2}};
    llvm::for_each(parts, add);
  } else if (auto array = llvm::dyn_cast<mlir::ElementsAttr>(constant);
             array && array.tryGetValues<mlir::Attribute>()) {
    value = {array.getElementType(), Shape(array.getShapedType().getShape())};
    llvm::for_each(array.getValues<mlir::Attribute>(), add);
  } else {
    throw NoMeaning{"a constant of type " + print(type) + " cannot be read"};
  }
  return value;
}

bool isOpaque(mlir::Type type) {
  if (auto complex = llvm::dyn_cast<mlir::ComplexType>(type))
    return !isNumber(complex.getElementType());
  if (!llvm::isa<mlir::VectorType, mlir::RankedTensorType, mlir::MemRefType>(type))
    return !isNumber(type);
  auto shaped = llvm::cast<mlir::ShapedType>(type);
  auto vector = llvm::dyn_cast<mlir::VectorType>(type);
  auto tensor = llvm::dyn_cast<mlir::RankedTensorType>(type);
  return !isNumber(shaped.getElementType()) || (vector && vector.isScalable()) ||
         (tensor && tensor.getEncoding()) ||
         (shaped.hasStaticShape() && shaped.getNumElements() > maxElements);
}

Shape stridesOf(llvm::ArrayRef<int64_t> shape) {
  Shape strides(shape.size(), 1);
  for (size_t dimension = shape.size(); dimension-- > 1;)
    strides[dimension - 1] = strides[dimension] * shape[dimension];
  return strides;
}

void forEachPosition(llvm::ArrayRef<int64_t> shape,
                     llvm::function_ref<void(llvm::ArrayRef<int64_t>)> visit) {
  Shape position(shape.size(), 0);
  for (bool isLeft = !llvm::is_contained(shape, 0); isLeft;) {
    visit(position);
    isLeft = false;
    for (size_t dimension = shape.size(); !isLeft && dimension-- > 0;)
      isLeft = (position[dimension] = (position[dimension] + 1) % shape[dimension]) > 0;
  }
}

Value generate(mlir::Type element, const Shape &shape,
               llvm::function_ref<Scalar(llvm::ArrayRef<int64_t>)> elementAt) {
  Value array = filled(element, shape, poisonOf(element));
  auto next = array.elements.begin();
  forEachPosition(shape, [&](llvm::ArrayRef<int64_t> position) { *next++ = elementAt(position); });
  return array;
}

Terms termsOf(llvm::ArrayRef<int64_t> position) {
  return llvm::map_to_vector<4>(position, indexTerm);
}

} // namespace mlird::engine::proof
