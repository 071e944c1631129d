#include "engine/review/Review.h"

#include "engine/review/FunctionReview.h"
#include "mlir/IR/Verifier.h"

namespace mlird::engine {
namespace {

bool isIsolated(mlir::Operation &op) { return op.hasTrait<mlir::OpTrait::IsIsolatedFromAbove>(); }

/// A table's own verifier would miss the symbols that the part was not given.
bool verifies(mlir::Operation &function, llvm::ArrayRef<mlir::Operation *> ops) {
  if (!function.hasTrait<mlir::OpTrait::SymbolTable>())
    return mlir::succeeded(mlir::verify(&function));
  return llvm::all_of(ops, [](mlir::Operation *op) {
    return isIsolated(*op) || mlir::succeeded(mlir::verify(op, /*verifyRecursively=*/false));
  });
}

void reviewPart(Program &program, const Review::Part &part, std::vector<Problem> &problems) {
  std::vector<mlir::Operation *> functions;
  program.module->walk([&](mlir::Operation *op) {
    if (isIsolated(*op))
      functions.push_back(op);
  });
  for (mlir::Operation *function : functions) {
    FunctionReview review(program, part, *function, problems);
    if (program.context.run([&] { return verifies(*function, review.ops); }).succeeded)
      // Where MLIR crashes or takes too long, there is nothing to say.
      for (auto reviewer : program.context.environment.addons.reviewers)
        program.context.run([&] { return reviewer(review), true; });
  }
}

} // namespace

FunctionReview::FunctionReview(Program &program, const Review::Part &part,
                               mlir::Operation &function, std::vector<Problem> &problems)
    : program(program), part(part), function(function), ranges(function), problems(problems) {
  function.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    if (op == &function)
      return mlir::WalkResult::advance();
    ops.push_back(op);
    if (op->getName().getStringRef() == "cf.assert")
      assertions.push_back(op);
    return isIsolated(*op) ? mlir::WalkResult::skip() : mlir::WalkResult::advance();
  });
}

Offset FunctionReview::offsetOf(mlir::Location location) const {
  return program.remarkAt(location, "").offset.value_or(0);
}

Problem &FunctionReview::warn(mlir::Operation &op, Code code, std::string message,
                              std::string help) {
  Offset offset = offsetOf(op.getLoc());
  return problems.emplace_back(Range{offset, offset}, code, std::move(message), std::move(help));
}

void FunctionReview::note(Problem &problem, mlir::Location location, std::string message) const {
  if (std::optional<Offset> offset = program.remarkAt(location, "").offset)
    problem.notes.push_back({{*offset, *offset}, std::move(message)});
}

Reviewed review(const std::shared_ptr<Context> &shared, const Review &request) {
  const Environment &environment = shared->environment;
  Reviewed result;
  for (const Review::Part &part : request.parts) {
    std::vector<Problem> &problems = result.problems.emplace_back();
    // One that has seen a resource's key renames the next of that name.
    bool mayShare = !StringRef(part.text).contains("_resource");
    for (bool shares : {mayShare, false}) {
      Program program(shares ? shared : std::make_shared<Context>(environment), 0);
      bool isLoaded = !program.load({.text = part.text}, /*verifies=*/false);
      if (isLoaded)
        reviewPart(program, part, problems);
      // It may also remember another body for a named struct.
      if (isLoaded || !shares || !StringRef(part.text).contains("struct<"))
        break;
    }
  }
  return result;
}

} // namespace mlird::engine
