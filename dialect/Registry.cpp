#include "dialect/Registry.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"

namespace mlird::dialect {

const mlir::DialectRegistry &upstreamRegistry() {
  static const mlir::DialectRegistry *registry = [] {
    auto *all = new mlir::DialectRegistry;
    mlir::registerAllDialects(*all);
    mlir::registerAllExtensions(*all);
    // As in `mlir-opt`, for the passes that compile a `gpu.module`.
    mlir::registerAllGPUToLLVMIRTranslations(*all);
    return all;
  }();
  return *registry;
}

} // namespace mlird::dialect
