#pragma once

#include "mlir/IR/OpDefinition.h"

namespace mlird::engine {

/// What MLIR needs to register an op that has no C++ class. As it stands, such an op has no rules,
/// and keeps its properties as one attribute, just as an unregistered op does.
class PlainOpModel : public mlir::OperationName::Impl {
  using Attribute = mlir::Attribute;
  using Operation = mlir::Operation;
  using OperationName = mlir::OperationName;
  using Properties = mlir::OpaqueProperties;
  using Result = mlir::LogicalResult;
  using EmitError = llvm::function_ref<mlir::InFlightDiagnostic()>;

public:
  PlainOpModel(llvm::StringRef name, mlir::Dialect &dialect, mlir::TypeID id)
      : Impl(name, &dialect, id, {}) {}

  bool hasTrait(mlir::TypeID) override { return false; }
  Result verifyInvariants(Operation *) override { return mlir::success(); }
  Result verifyRegionInvariants(Operation *) override { return mlir::success(); }
  Result foldHook(Operation *, llvm::ArrayRef<Attribute>,
                  llvm::SmallVectorImpl<mlir::OpFoldResult> &) override {
    return mlir::failure();
  }
  void getCanonicalizationPatterns(mlir::RewritePatternSet &, mlir::MLIRContext *) override {}
  OperationName::ParseAssemblyFn getParseAssemblyFn() override;
  void printAssembly(Operation *op, mlir::OpAsmPrinter &printer, llvm::StringRef) override;

  void populateDefaultAttrs(const OperationName &, mlir::NamedAttrList &) override {}
  Result verifyInherentAttrs(OperationName, mlir::NamedAttrList &, EmitError) override {
    return mlir::success();
  }
  std::optional<Attribute> getInherentAttr(Operation *op, llvm::StringRef name) override;
  void setInherentAttr(Operation *op, mlir::StringAttr name, Attribute value) override;
  void populateInherentAttrs(Operation *op, mlir::NamedAttrList &attributes) override;

  int getOpPropertyByteSize() override { return sizeof(Attribute); }
  void initProperties(OperationName, Properties storage, Properties initial) override {
    new (storage.as<Attribute *>()) Attribute(initial ? in(initial) : Attribute());
  }
  void deleteProperties(Properties) override {}
  void populateDefaultProperties(OperationName, Properties) override {}
  Result setPropertiesFromAttr(OperationName, Properties storage, Attribute value,
                               EmitError) override {
    in(storage) = value;
    return mlir::success();
  }
  Attribute getPropertiesAsAttr(Operation *op) override { return in(op->getPropertiesStorage()); }
  void copyProperties(Properties to, Properties from) override { in(to) = in(from); }
  bool compareProperties(Properties a, Properties b) override { return in(a) == in(b); }
  llvm::hash_code hashProperties(Properties storage) override { return hash_value(in(storage)); }

private:
  static Attribute &in(Properties storage) { return *storage.as<Attribute *>(); }
};

} // namespace mlird::engine
