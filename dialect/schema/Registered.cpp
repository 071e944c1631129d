#include "dialect/schema/Registered.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Transforms/InliningUtils.h"

namespace mlird::schema {

Records describeRegistered(mlir::MLIRContext &context) {
  using namespace mlir::OpTrait;
  Records records;
  for (mlir::RegisteredOperationName name : context.getRegisteredOperations()) {
    mlir::RewritePatternSet patterns(&context);
    name.getCanonicalizationPatterns(patterns, &context);
    Definition &op = records.definitions.emplace_back();
    op.name = name.getStringRef();
    op.hasCustomSyntax = true;
    op.flags = IsOp;
    for (auto [flag, holds] : std::initializer_list<std::pair<uint32_t, bool>>{
             {Canonicalizes, !patterns.getNativePatterns().empty()},
             {Inlines,
              name.getDialect().getRegisteredInterface<mlir::DialectInlinerInterface>() != nullptr},
             {IsTerminator, name.hasTrait<mlir::OpTrait::IsTerminator>()},
             {IsIsolated, name.hasTrait<IsIsolatedFromAbove>()},
             {IsSymbolTable, name.hasTrait<SymbolTable>()},
             {HasRegions | VerifiesRegions, !name.hasTrait<ZeroRegions>()},
             {DefinesSymbol, name.hasInterface<mlir::SymbolOpInterface>()},
             {IsCall, name.hasInterface<mlir::CallOpInterface>()},
             {IsFunction, name.hasInterface<mlir::FunctionOpInterface>()}})
      op.flags |= holds ? flag : 0;
  }
  for (mlir::Dialect *dialect : context.getLoadedDialects())
    if (!dialect->getNamespace().starts_with("_"))
      records.dialects.push_back({{dialect->getNamespace().str()}});
  return records;
}

std::vector<Pass> describePasses() {
  // MLIR lists them only as the flags of a command line.
  llvm::cl::ResetCommandLineParser();
  mlir::registerAllPasses();
  mlir::PassPipelineCLParser flags("", "");
  std::vector<Pass> passes;
  for (const auto &option : llvm::cl::getRegisteredOptions()) {
    const mlir::PassRegistryEntry *pass = mlir::PassInfo::lookup(option.first);
    if (pass || (pass = mlir::PassPipelineInfo::lookup(option.first)))
      passes.push_back({{option.first.str(), {pass->getPassDescription().trim().str()}}});
  }
  return passes;
}

} // namespace mlird::schema
