#pragma once

#include "engine/api/Messages.h"

// The messages about lowering an op, and running a function.

namespace mlird::engine {

struct PassesForOp {
  std::optional<Remark> refusal;
  std::string op;
  /// The passes that must run before any lowers it, as a pipeline; or empty.
  std::string before;
  struct Pass {
    std::string pipeline;
    /// The ops that take its place.
    std::vector<std::string> makes;
  };
  std::vector<Pass> passes;
};

/// Tries which passes lower the piece's one target.
struct WhichPass {
  static constexpr char name[] = "whichPass";
  using Reply = PassesForOp;

  Piece piece;
};

struct Ran {
  /// Why it was not run to its end, though the program is not at fault.
  std::optional<Remark> refusal;
  /// The refusal is about the arguments or the pipeline.
  bool isBadUsage = false;
  /// What the program did wrong.
  std::optional<Remark> failure;

  struct Parameter {
    /// The value is empty if it is generated and long.
    std::string name, type, value;
    bool isGenerated = false;
  };
  std::vector<Parameter> parameters;
  std::string output;
  std::vector<std::string> results;
  /// The buffers among the arguments that it has changed, by name.
  std::vector<std::pair<std::string, std::string>> memory;

  struct Value {
    /// Where the name of its op starts, or the argument.
    Offset offset = 0;
    /// `label` is for beside the op, and `detail` is all that was kept.
    std::string name, label, detail;
    /// In a workgroup: its first value in each thread; and for a lane op, that of the operand.
    std::vector<std::string> lanes, lanesBefore;
  };
  std::vector<Value> values;
  /// The outermost ops that never ran, in the functions that did.
  std::vector<Offset> unreached;

  struct Step {
    enum Verdict : uint8_t { Same, Differs, Unknown };
    std::string pass;
    Verdict verdict = Same;
    /// The inputs and both outcomes; why they cannot be compared; or for which inputs it is the
    /// same.
    std::string detail;
    /// For `Same`, if the pass has changed the function: `proved` or `tested`.
    std::string certainty;
    /// See `Comparison`.
    bool hasLimits = false;
  };
  /// They end with the first that differs.
  std::vector<Step> steps;
  std::vector<std::string> notes;
};

/// Runs the function that is the piece's focus, which must be trusted.
struct RunFunction {
  static constexpr char name[] = "runFunction";
  using Reply = Ran;

  Piece piece;
  /// As MLIR writes them inside `dense<...>`. One that is empty or missing is generated from the
  /// seed.
  std::vector<std::string> arguments;
  uint32_t seed = 0;
  /// If there is one, the function runs again after each of its passes.
  std::string pipeline;
  enum Goal : uint8_t {
    /// It runs nothing.
    Parameters,
    Results,
    /// Also the value of each op.
    Values,
  } goal = Results;
  /// How long the program may compute.
  uint32_t seconds = 10;

  /// What a project's compiler has made of the function with a pass, as IR that the engine knows.
  struct Stage {
    std::string pass;
    /// Its text is empty if the pass has changed nothing.
    Piece piece;
    /// Why there is no such IR; or empty.
    std::string obstacle;
  };
  /// In place of a `pipeline`.
  std::vector<Stage> stages;

  bool comparesPasses() const { return !pipeline.empty() || !stages.empty(); }
};

} // namespace mlird::engine
