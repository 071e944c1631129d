// The dialect and its passes as a plugin, for `mlir-opt` and for mlird.

#include "Lane.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"

extern "C" LLVM_ATTRIBUTE_WEAK mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "lane", "1",
          [](mlir::DialectRegistry *registry) { registry->insert<lane::LaneDialect>(); }};
}

extern "C" LLVM_ATTRIBUTE_WEAK mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "lane", "1", lane::registerPasses};
}
