#pragma once

#include "dialect/schema/Index.h"
#include "mlir/IR/Attributes.h"
#include "mlir/IR/Types.h"

namespace mlird::engine {

/// MLIR keeps a type or an attribute of an unknown dialect as opaque text, with no interfaces. The
/// real one may have any. This can pretend that it has them all, to see whether that matters.
class UnknownTypes {
public:
  /// `other` is a dialect that the attributes can pretend to be of.
  UnknownTypes(mlir::Dialect &other, const schema::Index &schema);

  /// While it pretends, `isa<FloatType>` holds, and to call such an interface is a fault.
  void pretend(bool shouldPretend);
  /// Whether the one method that does not fault has been called since this last was.
  bool takeWasConsulted();

private:
  mlir::Dialect &other;
  const schema::Index &schema;
  /// Whichever of the real and the pretended description is not in the context right now.
  std::optional<mlir::AbstractType> spareType;
  std::optional<mlir::AbstractAttribute> spareAttribute;
  bool isPretending = false;
};

/// MLIR compares unknown types by their spelling, but only the dialect knows whether
/// `!acme.ptr<f32>` and `!acme.ptr<f32, 1>` are one type. Two are taken to differ if their
/// names do, or if they are spelled alike but for a number or a builtin type.
bool mayBeSameType(mlir::Type first, mlir::Type second);

/// The key in the docs of an unknown type: `!acme.ptr` for `!acme.ptr<f32>`.
std::string keyOf(mlir::Type opaque);
std::string keyOf(mlir::Attribute opaque);

/// Whether two such spellings, of a type or of an attribute, occur anywhere in `all`.
bool hasRivalSpellings(llvm::ArrayRef<mlir::Attribute> all);

} // namespace mlird::engine
