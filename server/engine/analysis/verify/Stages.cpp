#include "engine/analysis/verify/Stages.h"

namespace mlird::engine {
namespace {

/// A dialect checks the attributes with its prefix, such as `gpu.container_module`, on any op.
bool verifyAttributes(mlir::Operation &op) {
  return llvm::all_of(op.getDiscardableAttrDictionary(), [&](mlir::NamedAttribute attribute) {
    mlir::Dialect *dialect = attribute.getNameDialect();
    return !dialect || mlir::succeeded(dialect->verifyOperationAttribute(&op, attribute));
  });
}

bool verifySymbolUses(mlir::Operation &op, mlir::SymbolTableCollection &tables) {
  auto user = llvm::dyn_cast<mlir::SymbolUserOpInterface>(op);
  return (!user || mlir::succeeded(user.verifySymbolUses(tables))) &&
         llvm::all_of(op.getDiscardableAttrDictionary(), [&](mlir::NamedAttribute each) {
           auto attribute = llvm::dyn_cast<mlir::SymbolUserAttrInterface>(each.getValue());
           return !attribute || mlir::succeeded(attribute.verifySymbolUses(&op, tables));
         });
}

} // namespace

bool runVerifier(ChunkState &state, mlir::Operation &op, Finding::Stage stage,
                 bool skipsAttributes) {
  if (stage == Finding::SymbolVerifier)
    return verifySymbolUses(op, state.symbolTables);
  if (stage == Finding::RegionVerifier)
    return mlir::succeeded(op.getName().verifyRegionInvariants(&op));
  return (skipsAttributes || verifyAttributes(op)) &&
         mlir::succeeded(op.getName().verifyInvariants(&op));
}

bool hasSymbolVerifier(mlir::Operation &op) {
  return llvm::isa<mlir::SymbolUserOpInterface>(op) ||
         llvm::any_of(op.getDiscardableAttrDictionary(), [](mlir::NamedAttribute each) {
           return llvm::isa<mlir::SymbolUserAttrInterface>(each.getValue());
         });
}

} // namespace mlird::engine
