#pragma once

#include "engine/run/proof/Terms.h"
#include "mlir/IR/OpDefinition.h"
#include <chrono>
#include <map>
#include <set>

namespace mlird::engine::proof {

using Clock = std::chrono::steady_clock;

/// A loop whose count depends on the input is followed so many times.
inline constexpr unsigned loopBound = 8;

/// What both functions get from outside: arguments, globals, and the results of calls.
class Inputs {
public:
  /// The same name gives the same value. That of a memref is its contents. `required` has the sizes
  /// that its dimensions must have.
  const Value &get(const std::string &name, mlir::Type type,
                   llvm::ArrayRef<std::optional<int64_t>> required = {});
  void give(const std::string &name, mlir::Type type, Value value);
  bool areConstants() const { return pick != nullptr; }

  /// For the dynamic dimensions, in turn.
  Shape sizes;
  /// Gives the constant for a variable. With none, the inputs are the variables.
  std::function<Term(const Term &variable, mlir::Type element)> pick;
  /// In the order of their first use.
  std::vector<std::pair<std::string, mlir::Type>> names;
  size_t dynamicDimensions = 0;

private:
  std::map<std::string, Value> values;
};

/// What a function does that its caller can tell.
struct Outcome {
  Term isUndefined = truth(false), failsAssertion = truth(false), passesLoopBound = truth(false),
       hasLargeIndex = truth(false), passesOuterBound = truth(false);
  /// A loop of branches was cut off, which counts the rounds of nested loops together.
  bool countsRoundsInAll = false;
  /// What is undefined first; exact only on constants.
  std::string undefinedness;
  /// The results, and then the last contents of the buffers from outside.
  Values results;
  std::map<std::string, Value> memory;
  /// For each result: the buffer from outside, or the earlier result, that it is a view of; or
  /// empty.
  std::vector<std::string> aliases;
  /// A call of a function with no body, or a print.
  struct Event {
    std::string name;
    Term happens;
    Values operands;
  };
  std::vector<Event> events;
  /// It has fast-math flags, an inexact function, or a reduction whose order is open.
  bool mayRoundOtherwise = false;
  /// It goes on from such a float in a way that no tolerance covers, as by comparing it.
  bool dependsOnRounding = false;
  /// What it claims and these meanings do not check, such as an alignment. Each is a noun phrase.
  std::set<std::string> promises;
  /// Those of the globals that can be written. Their contents are inputs all the same.
  std::map<std::string, mlir::Attribute> initialValues;
  bool hasUnwritten = false, mayComputeOnUnwritten = false, hasArgumentWithLayout = false;
  /// A function with no body that it calls; or empty.
  std::string outsideCallee;
};

/// Runs a function on terms. Both sides of a branch that the inputs decide are run, each under its
/// condition. Any of its methods may throw `NoMeaning`.
class Machine {
public:
  Machine(Inputs &inputs, Clock::time_point deadline) : inputs(inputs), deadline(deadline) {}

  /// `arguments` are the names of its inputs.
  Outcome call(mlir::Operation &function, llvm::ArrayRef<std::string> arguments);

  /// Gives the operands of the op that leaves the region.
  Values run(mlir::Region &region, llvm::ArrayRef<Value> arguments);
  /// The same with the values of the caller out of the way.
  Values runCallee(mlir::Region &body, llvm::ArrayRef<Value> arguments);
  /// Runs each under its condition, unless that is false, and merges what they give.
  Values branch(const Term &condition, llvm::function_ref<Values()> then,
                llvm::function_ref<Values()> otherwise);
  /// Goes round while `proceeds`, which may itself change the values, gives true.
  Values loop(Values values, llvm::function_ref<Term(Values &)> proceeds,
              llvm::function_ref<Values(const Values &)> body);
  Value merge(const Term &condition, const Value &then, const Value &otherwise) const;

  Value get(mlir::Value value) const { return values.at(value); }
  Values get(mlir::ValueRange range) const;
  /// A scalar that decides where to go or what to access. Poison there is undefined.
  Term decisive(mlir::OpFoldResult scalar);
  Terms decisive(llvm::ArrayRef<mlir::OpFoldResult> scalars);
  Terms decisive(mlir::ValueRange scalars);
  Term isSet(mlir::Value flag);
  /// Throws if one depends on the inputs, or is no size that an array here can have.
  Shape constants(llvm::ArrayRef<mlir::OpFoldResult> sizes);
  /// Otherwise the behaviour is undefined. `what` is said of the op, as in "divides by zero".
  void require(const Term &claim, llvm::StringRef what);
  /// Notes what happens only here, unless the program has stopped.
  Term now() const { return both(condition, no(outcome.failsAssertion)); }

  /// Of an array or a memref; undefined out of bounds.
  Scalar read(const Value &array, llvm::ArrayRef<Term> position);
  void write(Value &array, llvm::ArrayRef<Term> position, const Scalar &scalar);
  /// A copy that is no view.
  Value contentsOf(const Value &array);
  /// Gives a memref. A buffer with a name is made only once, and the caller sees it.
  Value allocate(Value contents, const std::string &name = "", bool isConstant = false);
  /// It lasts until its function returns.
  Value allocateOnStack(Value contents);
  /// An array that is yet to be written.
  Value unwritten(mlir::Type element, llvm::ArrayRef<int64_t> shape);
  void release(const Value &memref);
  /// Between the iterations of a parallel loop, given where the `accesses` of each start.
  void requireNoRace(llvm::ArrayRef<size_t> starts);

  Inputs &inputs;
  Outcome outcome;
  /// Where the innermost structured op is in its iterations.
  Shape iteration;
  /// Those of buffers, inside a parallel loop.
  struct Access {
    size_t buffer;
    Term address, happens;
    bool writes;
  };
  std::vector<Access> accesses;
  bool notesAccesses = false;

private:
  struct Buffer {
    std::string name;
    Value contents;
    bool isConstant;
    Term isFreed = truth(false);
    bool isOnStack = false;
  };
  /// `forks` are the blocks so far whose branch the inputs decide.
  Values runFrom(mlir::Block *block, Values arguments, llvm::ArrayRef<mlir::Block *> forks);
  Values runFunction(mlir::Region &body, llvm::ArrayRef<Value> arguments);
  void step(mlir::Operation &op);
  Term addressOf(const Value &array, llvm::ArrayRef<Term> position, bool writes);
  void checkTime() const;

  Clock::time_point deadline;
  llvm::DenseMap<mlir::Value, Value> values;
  std::vector<Buffer> buffers;
  /// Under which the current op is reached.
  Term condition = truth(true);
  mlir::Operation *current = nullptr;
  unsigned depth = 0;
};

} // namespace mlird::engine::proof
