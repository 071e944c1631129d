#pragma once

#include "engine/analysis/facts/Evaluator.h"
#include "engine/review/FunctionReview.h"

namespace mlird::engine {

/// A run that gets to an op, by the loop counters and thread ids that it has there.
struct Witness {
  std::vector<std::pair<mlir::Value, int64_t>> choices;

  /// ` when %i is 15`; or empty if the op is wrong in every run.
  std::string describe(const FunctionReview &review) const;
  /// Whether it is a mistake that a result of the op is poison in this run.
  bool showsWrongPoison(mlir::Value result) const;
  /// Points at where each counter comes from.
  void addNotes(const FunctionReview &review, Problem &problem) const;
};

/// Looks for a run in which `isWrong` holds at an op. It tries the ends of each loop, and the
/// numbers beside `limits` and beside the constants of guards. `inputs` are the values that
/// `isWrong` reads.
///
/// A guard that cannot be computed ends the search, unless it has nothing to do with the counters
/// that `inputs` depend on: then the op meets the witness whenever it is reached at all.
std::optional<Witness> findWitness(FunctionReview &review, mlir::Operation &op,
                                   mlir::ValueRange inputs, llvm::ArrayRef<int64_t> limits,
                                   llvm::function_ref<bool(Evaluator &)> isWrong);

/// False for an op that is known never to run.
inline bool mayRun(FunctionReview &review, mlir::Operation &op) {
  return findWitness(review, op, {}, {}, [](Evaluator &) { return true; }).has_value();
}

} // namespace mlird::engine
