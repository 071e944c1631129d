#include "engine/analysis/defined/TypeTraits.h"

#include "engine/analysis/defined/Builtins.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/SetVector.h"

namespace mlird::engine {
namespace {

using llvm::ArrayRef, llvm::StringRef, mlir::Type;

// Each of these is true only if two types surely differ in that way.

bool differ(const Bindings &, Type first, Type second) { return !mayBeSameType(first, second); }

bool differInElements(const Bindings &bindings, Type first, Type second) {
  return areEqual(callFunction(bindings, "getElementTypeOrSelf", {{first}}),
                  callFunction(bindings, "getElementTypeOrSelf", {{second}})) == false;
}

/// A dynamic size fits any other.
bool differInShape(const Bindings &bindings, Type first, Type second) {
  std::optional<bool> isShaped = isInstance(bindings, {first}, "ShapedType");
  if (auto isAlso = isInstance(bindings, {second}, "ShapedType");
      isShaped != true || isAlso != true)
    return isShaped && isAlso && isShaped != isAlso;
  auto a = elementsOf(callMethod(bindings, {first}, "getShape", {}));
  auto b = elementsOf(callMethod(bindings, {second}, "getShape", {}));
  auto clash = [](auto sizes) {
    const auto *left = std::get<0>(sizes).template get<int64_t>();
    const auto *right = std::get<1>(sizes).template get<int64_t>();
    return left && right && *left >= 0 && *right >= 0 && *left != *right;
  };
  return a && b && (a->size() != b->size() || llvm::any_of(llvm::zip(*a, *b), clash));
}

bool areIncompatible(const Bindings &bindings, Type first, Type second) {
  auto isOwn = [&](Type type) {
    return llvm::isa<mlir::OpaqueType>(type) && isInstance(bindings, {type}, "ShapedType") != true;
  };
  return isOwn(first) && isOwn(second)
             ? differ(bindings, first, second)
             : differInElements(bindings, first, second) || differInShape(bindings, first, second);
}

bool differAsContainers(const Bindings &bindings, Type first, Type second) {
  return llvm::isa<mlir::VectorType, mlir::TensorType>(first) &&
         llvm::isa<mlir::VectorType, mlir::TensorType>(second) &&
         (first.getTypeID() != second.getTypeID() || differInShape(bindings, first, second));
}

struct Rule {
  StringRef trait;
  bool coversResults;
  bool (*isBrokenBy)(const Bindings &, Type, Type);
  StringRef complaint;
};

constexpr Rule rules[] = {
    {"SameOperandsAndResultType", true, areIncompatible,
     "requires the same type for all operands and results"},
    {"SameTypeOperands", false, differ, "requires all operands to have the same type"},
    {"SameOperandsAndResultElementType", true, differInElements,
     "requires the same element type for all operands and results"},
    {"SameOperandsElementType", false, differInElements,
     "requires the same element type for all operands"},
    {"SameOperandsAndResultShape", true, differInShape,
     "requires the same shape for all operands and results"},
    {"SameOperandsShape", false, differInShape, "requires the same shape for all operands"},
    {"Elementwise", true, differAsContainers,
     "all non-scalar operands/results must have the same shape and base type"},
};

/// What `Elementwise` requires beside the shapes.
StringRef checkScalars(ArrayRef<Type> operands, ArrayRef<Type> results) {
  auto isContainer = [](Type type) {
    return llvm::isa_and_present<mlir::VectorType, mlir::TensorType>(type);
  };
  auto isScalar = [&](Type type) {
    return type && !isContainer(type) && !llvm::isa<mlir::OpaqueType>(type);
  };
  if (llvm::any_of(results, isContainer) && llvm::all_of(operands, isScalar))
    return "if a result is non-scalar, then at least one operand must be non-scalar";
  if (!llvm::any_of(operands, isContainer) || !llvm::any_of(results, isScalar))
    return "";
  return llvm::all_of(results, isScalar)
             ? "if an operand is non-scalar, then there must be at least one non-scalar result"
             : "if an operand is non-scalar, then all results must be non-scalar";
}

} // namespace

StringRef findBrokenTypeTrait(const Bindings &bindings, const schema::Definition &definition,
                              ArrayRef<Type> operands, ArrayRef<Type> results) {
  for (const Rule &rule : rules) {
    if (!definition.hasTrait(rule.trait))
      continue;
    llvm::SmallSetVector<Type, 4> types(llvm::from_range, operands);
    if (rule.coversResults)
      types.insert_range(results);
    types.remove(nullptr);
    for (auto [index, first] : llvm::enumerate(types))
      for (Type second : types.getArrayRef().drop_front(index + 1))
        if (rule.isBrokenBy(bindings, first, second))
          return rule.complaint;
  }
  return definition.hasTrait("Elementwise") ? checkScalars(operands, results) : "";
}

} // namespace mlird::engine
