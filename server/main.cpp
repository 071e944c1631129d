#include "mlird/Main.h"
#include "mlir/IR/DialectRegistry.h"

int main(int argc, char **argv) { return mlird::runMain(argc, argv, mlir::DialectRegistry()); }
