#include "mlird/Main.h"
#include "mlir/IR/DialectRegistry.h"
#include "platform/Memory.h"

void *operator new[](size_t bytes) { return mlird::platform::allocateArray(bytes); }

int main(int argc, char **argv) { return mlird::runMain(argc, argv, mlir::DialectRegistry()); }
