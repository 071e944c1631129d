#include "dialect/Registry.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"

namespace mlird::dialect {

const mlir::DialectRegistry &upstreamRegistry() {
  static const mlir::DialectRegistry *registry = [] {
    auto *all = new mlir::DialectRegistry;
    mlir::registerAllDialects(*all);
    mlir::registerAllExtensions(*all);
    return all;
  }();
  return *registry;
}

} // namespace mlird::dialect
