#pragma once

#include "engine/analysis/facts/Ranges.h"
#include "engine/api/Review.h"
#include "engine/preview/Program.h"
#include "mlir/IR/Dominance.h"

namespace mlird::engine {

/// What the reviewers of one function share. A reviewer warns only of what is certain: every run
/// that reaches the op is wrong there, or a run can be named that is.
class FunctionReview {
public:
  FunctionReview(Program &program, const Review::Part &part, mlir::Operation &function,
                 std::vector<Problem> &problems);

  Problem &warn(mlir::Operation &op, Code code, std::string message, std::string help = "");
  /// Adds a related place.
  void note(Problem &problem, mlir::Location location, std::string message) const;
  std::string nameOf(mlir::Value value) const { return program.nameOf(value); }
  /// Where an op's name starts in the part's text.
  Offset offsetOf(mlir::Location location) const;

  Program &program;
  const Review::Part &part;
  /// Any op that is isolated from above.
  mlir::Operation &function;
  /// Those in it and not in another such op, in the order of the text.
  std::vector<mlir::Operation *> ops;
  /// Those of `ops` that end a run unless their one operand is true.
  std::vector<mlir::Operation *> assertions;
  Ranges ranges;
  mlir::DominanceInfo dominance;

private:
  std::vector<Problem> &problems;
};

} // namespace mlird::engine
