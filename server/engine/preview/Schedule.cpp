// Runs a transform schedule one op at a time.

#include "engine/preview/Stages.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlird::engine {

std::vector<Stage> stagesOfSchedule(Program &program, llvm::StringRef name) {
  namespace transform = mlir::transform;
  mlir::Region *body = nullptr;
  program.module->walk<mlir::WalkOrder::PreOrder>([&](mlir::FunctionOpInterface sequence) {
    if (!body && sequence.getName() == name &&
        llvm::isa<transform::TransformOpInterface>(*sequence))
      body = &sequence.getFunctionBody();
  });
  if (!body || !body->hasOneBlock() || body->getNumArguments() != 1 ||
      !llvm::isa<transform::TransformHandleTypeInterface>(body->getArgument(0).getType()))
    return {};

  // MLIR has no other way to make a state that outlives one run. It is never destroyed, since a
  // transform may have crashed.
  auto *state = new transform::TransformState(
      transform::detail::makeTransformStateForTesting(body, *program.module));
  std::vector<Stage> stages;
  for (mlir::Operation &op : body->front().without_terminator()) {
    auto run = [state, body, op = &op, isFirst = stages.empty()](Program &program) {
      if (isFirst &&
          mlir::failed(state->mapBlockArguments(body->getArgument(0), {*program.module})))
        return false;
      return mlir::succeeded(
          state->applyTransform(llvm::cast<transform::TransformOpInterface>(op)).checkAndReport());
    };
    stages.push_back({op.getName().getStringRef().str(), run});
  }
  return stages;
}

} // namespace mlird::engine
