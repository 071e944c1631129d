#pragma once

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include <z3++.h>

namespace mlird::engine::proof {

/// A formula of the solver. Integers, `i1` too, are vectors of bits. Floats have only one NaN.
using Term = z3::expr;
using Terms = llvm::SmallVector<Term, 4>;
using Shape = llvm::SmallVector<int64_t, 4>;

/// Thrown for what cannot be said in terms.
struct NoMeaning {
  std::string reason;
};

/// An array with more elements is not looked into.
inline constexpr int64_t maxElements = 4096;

z3::context &terms();

// These give a constant where their operands decide, which keeps formulas small and loops short.
Term truth(bool value);
Term no(const Term &claim);
Term both(const Term &one, const Term &other);
Term either(const Term &one, const Term &other);
Term choose(const Term &condition, const Term &then, const Term &otherwise);
Term same(const Term &one, const Term &other);
bool isConstant(const Term &term);
/// Evaluates a term that has been made of only `operands`, if those are constants.
Term settled(const Term &term, llvm::ArrayRef<Term> operands);

Term indexTerm(int64_t number);
/// `base + count * step`.
Term advance(const Term &base, const Term &count, const Term &step);
/// Whether an index is from 0 to below `size`.
Term isBelow(const Term &index, int64_t size);
/// Of a constant integer, as signed.
std::optional<int64_t> numberIn(const Term &term);

/// Whether a type is a number that terms can hold. Any other is opaque: its values are only equal
/// or not.
bool isNumber(mlir::Type type);
unsigned widthOf(mlir::Type number);
z3::sort sortOf(mlir::Type element);
Term termOf(const llvm::APInt &bits, mlir::Type number);
/// The nearest value of the type.
Term termOf(double value, mlir::Type number);
/// Of a constant of up to 64 bits.
uint64_t bitsIn(const Term &constant, mlir::Type number);

struct Scalar {
  Term term;
  /// Memory that was never written counts as poison too.
  Term isPoison = truth(false);
};
Scalar poisonOf(mlir::Type element);
Scalar choose(const Term &condition, const Scalar &then, const Scalar &otherwise);

/// A scalar, a complex number as its two parts, a vector, a tensor or a memref.
struct Value {
  mlir::Type element;
  Shape shape;
  /// Row by row. A memref has none of its own.
  std::vector<Scalar> elements;
  struct View {
    size_t buffer;
    Term offset;
    Shape strides;
    bool isSubview = false;
  };
  std::optional<View> view;

  int64_t size() const { return mlir::ShapedType::getNumElements(shape); }
};
using Values = llvm::SmallVector<Value, 1>;

Value valueOf(mlir::Type element, Scalar scalar);
/// Throws if it is too large.
Value filled(mlir::Type element, llvm::ArrayRef<int64_t> shape, const Scalar &scalar);
Value valueOf(mlir::Attribute constant, mlir::Type type);
/// Whether the values of a type are not looked into.
bool isOpaque(mlir::Type type);

Shape stridesOf(llvm::ArrayRef<int64_t> shape);
/// Row by row.
void forEachPosition(llvm::ArrayRef<int64_t> shape,
                     llvm::function_ref<void(llvm::ArrayRef<int64_t>)> visit);
Value generate(mlir::Type element, const Shape &shape,
               llvm::function_ref<Scalar(llvm::ArrayRef<int64_t>)> elementAt);
Terms termsOf(llvm::ArrayRef<int64_t> position);

} // namespace mlird::engine::proof
