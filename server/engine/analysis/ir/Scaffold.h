#pragma once

#include "dialect/schema/Index.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OpImplementation.h"

namespace mlird::engine {

/// The private dialect through which MLIR's parser is given a few ops at a time.
class ScaffoldDialect : public mlir::Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ScaffoldDialect)
  explicit ScaffoldDialect(mlir::MLIRContext *context);
  static constexpr llvm::StringLiteral getDialectNamespace() { return "_mlird"; }

  /// `#_mlird<N>` and `!_mlird<N>` are the Nth of `attributes` and `types`. They define an alias
  /// without parsing its value again.
  mlir::Attribute parseAttribute(mlir::DialectAsmParser &parser, mlir::Type) const override;
  mlir::Type parseType(mlir::DialectAsmParser &parser) const override;
  /// For an unknown attribute that a parser prints during `AnyMemorySpace`.
  void printAttribute(mlir::Attribute attribute, mlir::DialectAsmPrinter &printer) const override;

  /// No op here has an interface, but the question is noted.
  void *getRegisteredInterfaceForOp(mlir::TypeID, mlir::OperationName) override {
    wasAskedAboutOp = true;
    return nullptr;
  }

  /// For code that has only a type or an op at hand.
  const schema::Index *schema = nullptr;
  /// Whether MLIR has asked for a trait or an interface of one of `UnknownOps`.
  bool wasAskedAboutOp = false;
  /// The unknown ops that have successors in the text being parsed. MLIR's parser allows those only
  /// on a terminator.
  llvm::ArrayRef<llvm::StringRef> branches;
  llvm::ArrayRef<mlir::Attribute> attributes;
  llvm::ArrayRef<mlir::Type> types;
  /// Gets the region of a `TakeOp`, and the place where it ended.
  llvm::function_ref<void(mlir::Region &, llvm::SMLoc)> take;
};

/// The location of an op whose storage is a part of the op's node. Each is unique as it is, so it
/// need not go through the context, which would hash it and keep it for good.
class NodeLoc
    : public mlir::Attribute::AttrBase<NodeLoc, mlir::LocationAttr, mlir::AttributeStorage,
                                       mlir::AttributeTrait::IsLocation> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(NodeLoc)
  using Base::Base;
  static constexpr llvm::StringLiteral name = "_mlird.node";
};

/// `_mlird.take { ... }` hands its region over and then stops the parser. The ops survive with the
/// values that they use still undefined, so parsing an op needs nothing but its own text.
class TakeOp : public mlir::Op<TakeOp, mlir::OpAsmOpInterface::Trait> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TakeOp)
  using Op::Op;
  static llvm::StringRef getOperationName() { return "_mlird.take"; }
  static llvm::ArrayRef<llvm::StringRef> getAttributeNames() { return {}; }
  static llvm::StringRef getDefaultDialect() { return defaultDialect; }
  static mlir::ParseResult parse(mlir::OpAsmParser &parser, mlir::OperationState &state);

  /// That of the op around the text being parsed. MLIR asks for it without an instance.
  static inline llvm::StringRef defaultDialect;
};

/// `_mlird.hole` takes the place of a region's ops while the op around them is parsed. It has one
/// result, which shows whether that op's parser passes on the results of what it holds.
class HoleOp : public mlir::Op<HoleOp> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(HoleOp)
  using Op::Op;
  static llvm::StringRef getOperationName() { return "_mlird.hole"; }
  static llvm::ArrayRef<llvm::StringRef> getAttributeNames() { return {}; }
  static mlir::ParseResult parse(mlir::OpAsmParser &, mlir::OperationState &state) {
    state.addTypes(mlir::NoneType::get(state.getContext()));
    return mlir::success();
  }
};

/// Stands in for an op that cannot be parsed. `UnknownOps` registers it.
class StandInOp : public mlir::Op<StandInOp> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StandInOp)
  using Op::Op;
  static llvm::StringRef getOperationName() { return "_mlird.stand_in"; }

  /// With `ownName` it makes a project's op, which has no operands or attributes either.
  static mlir::Operation *
  create(mlir::Location location, mlir::TypeRange results, mlir::BlockRange successors = {},
         unsigned regions = 0, std::optional<mlir::RegisteredOperationName> ownName = std::nullopt);
};

} // namespace mlird::engine
