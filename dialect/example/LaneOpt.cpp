// The project's own opt tool.

#include "Lane.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllPasses();
  registry.insert<lane::LaneDialect>();
  lane::registerPasses();
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, "lane-opt", registry));
}
