// mlird with the dialect built in.

#include "Lane.h"

#include "mlird/Main.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  registry.insert<lane::LaneDialect>();
  lane::registerPasses();
  return mlird::runMain(argc, argv, registry);
}
