#include "engine/analysis/ir/Scaffold.h"

#include "mlir/IR/DialectImplementation.h"

namespace mlird::engine {
namespace {

template <typename T>
T parseIndexInto(llvm::ArrayRef<T> table, mlir::DialectAsmParser &parser) {
  size_t index = 0;
  return parser.parseInteger(index) || index >= table.size() ? T() : table[index];
}

} // namespace

ScaffoldDialect::ScaffoldDialect(mlir::MLIRContext *context)
    : Dialect(getDialectNamespace(), context, mlir::TypeID::get<ScaffoldDialect>()) {
  addAttributes<NodeLoc>();
  addOperations<TakeOp, HoleOp>();
}

mlir::Attribute ScaffoldDialect::parseAttribute(mlir::DialectAsmParser &parser, mlir::Type) const {
  return parseIndexInto(attributes, parser);
}

mlir::Type ScaffoldDialect::parseType(mlir::DialectAsmParser &parser) const {
  return parseIndexInto(types, parser);
}

void ScaffoldDialect::printAttribute(mlir::Attribute attribute,
                                     mlir::DialectAsmPrinter &printer) const {
  if (auto opaque = llvm::dyn_cast<mlir::OpaqueAttr>(attribute))
    printer << opaque.getAttrData();
}

mlir::ParseResult TakeOp::parse(mlir::OpAsmParser &parser, mlir::OperationState &state) {
  mlir::Region &region = *state.addRegion();
  if (mlir::succeeded(parser.parseRegion(region)))
    static_cast<ScaffoldDialect *>(state.name.getDialect())
        ->take(region, parser.getCurrentLocation());
  return mlir::failure();
}

mlir::Operation *StandInOp::create(mlir::Location location, mlir::TypeRange results,
                                   mlir::BlockRange successors, unsigned regions,
                                   std::optional<mlir::RegisteredOperationName> ownName) {
  auto name = ownName ? *ownName
                      : *mlir::RegisteredOperationName::lookup(mlir::TypeID::get<StandInOp>(),
                                                               location.getContext());
  return mlir::Operation::create(location, name, results, /*operands=*/{}, mlir::NamedAttrList(),
                                 /*properties=*/nullptr, successors, regions);
}

} // namespace mlird::engine
