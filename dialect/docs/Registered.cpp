#include "dialect/docs/Registered.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Transforms/InliningUtils.h"

namespace mlird::docs {

std::vector<Entry> describeRegistered(mlir::MLIRContext &context) {
  using namespace mlir::OpTrait;
  std::vector<Entry> entries;
  for (mlir::RegisteredOperationName name : context.getRegisteredOperations()) {
    mlir::RewritePatternSet patterns(&context);
    name.getCanonicalizationPatterns(patterns, &context);
    Entry &op = entries.emplace_back();
    op.key = name.getStringRef();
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
      entries.push_back({.key = (dialect->getNamespace() + ".").str()});
  return entries;
}

std::vector<Entry> describePasses() {
  // MLIR lists them only as the flags of a command line.
  llvm::cl::ResetCommandLineParser();
  mlir::registerAllPasses();
  mlir::PassPipelineCLParser flags("", "");
  std::vector<Entry> entries;
  for (const auto &option : llvm::cl::getRegisteredOptions()) {
    const mlir::PassRegistryEntry *pass = mlir::PassInfo::lookup(option.first);
    if (pass || (pass = mlir::PassPipelineInfo::lookup(option.first)))
      entries.push_back(
          {.key = ("-" + option.first).str(), .summary = pass->getPassDescription().trim().str()});
  }
  return entries;
}

} // namespace mlird::docs
