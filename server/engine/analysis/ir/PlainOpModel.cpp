#include "engine/analysis/ir/PlainOpModel.h"

#include "mlir/IR/OpImplementation.h"

namespace mlird::engine {
namespace {

/// Null if the op has none, or has another kind of attribute for them.
mlir::DictionaryAttr propertiesOf(mlir::Operation *op) {
  return llvm::dyn_cast_if_present<mlir::DictionaryAttr>(op->getPropertiesAsAttribute());
}

} // namespace

mlir::OperationName::ParseAssemblyFn PlainOpModel::getParseAssemblyFn() {
  return [](mlir::OpAsmParser &parser, mlir::OperationState &) -> mlir::ParseResult {
    return parser.emitError(parser.getNameLoc(), "has no custom assembly form");
  };
}

void PlainOpModel::printAssembly(Operation *op, mlir::OpAsmPrinter &printer, llvm::StringRef) {
  printer.printGenericOp(op);
}

std::optional<mlir::Attribute> PlainOpModel::getInherentAttr(Operation *op, llvm::StringRef name) {
  mlir::DictionaryAttr properties = propertiesOf(op);
  Attribute value = properties ? properties.get(name) : nullptr;
  return value ? std::optional(value) : std::nullopt;
}

void PlainOpModel::setInherentAttr(Operation *op, mlir::StringAttr name, Attribute value) {
  mlir::NamedAttrList properties(propertiesOf(op));
  value ? properties.set(name, value) : properties.erase(name);
  in(op->getPropertiesStorage()) = properties.getDictionary(op->getContext());
}

void PlainOpModel::populateInherentAttrs(Operation *op, mlir::NamedAttrList &attributes) {
  if (mlir::DictionaryAttr properties = propertiesOf(op))
    attributes.append(properties.begin(), properties.end());
}

} // namespace mlird::engine
