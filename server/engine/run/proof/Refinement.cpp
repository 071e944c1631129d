#include "engine/run/proof/Refinement.h"

#include "engine/preview/Program.h"
#include "engine/run/proof/Expansion.h"
#include "engine/run/proof/Outcomes.h"
#include "engine/run/proof/Samples.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine::proof {
namespace {

using std::chrono::milliseconds;

constexpr unsigned maxSamples = 200;
/// Most proofs take less. For the others, a sample often finds the difference sooner.
constexpr milliseconds firstTry(150);

bool haveSameType(mlir::FunctionOpInterface one, mlir::FunctionOpInterface other) {
  return one.getArgumentTypes() == other.getArgumentTypes() &&
         one.getResultTypes() == other.getResultTypes();
}

class Prover {
public:
  Prover(mlir::FunctionOpInterface before, mlir::FunctionOpInterface after, const Options &options,
         bool isExpanded = false)
      : before(before), after(after), options(options), isExpanded(isExpanded) {}

  Comparison decide() {
    attempt([&] { state(); });
    z3::check_result answer = solve(firstTry);
    // With a dynamic size, or a loop that is cut off, a sample may still reach what the formula
    // lacks.
    if (answer != z3::unsat || isBounded || !unchecked.empty() || variables.dynamicDimensions > 0)
      trySamples();
    if (answer == z3::unknown && difference.empty())
      answer = solve(options.time / 2);
    if (answer == z3::sat && difference.empty())
      attempt([&] { tryModel(); });

    if (!difference.empty())
      return {Comparison::Differs, difference};
    if (isAmbiguous)
      return {Comparison::Unknown,
              "they differ on an input, but rounding that the first allows may be the cause"};
    if (answer == z3::unsat && variables.dynamicDimensions == 0 && unchecked.empty())
      return {Comparison::Proved, coverage, isBounded, hasLimits};
    std::string reason =
        tested == 0 && !undefinedness.empty()
            ? "the first is undefined on each input that was tried: " + undefinedness
        : !unchecked.empty()    ? unchecked
        : answer == z3::unsat   ? "its sizes are dynamic"
        : !obstacle.empty()     ? obstacle
        : answer == z3::unknown ? "the solver ran out of time"
        : mayRound              ? "its floats may be rounded in more than one way"
                                : "the solver's example does not show a difference";
    if (tested == 0)
      return {Comparison::Unknown, reason};
    return {Comparison::Tested, llvm::formatv("on {0} input{1}; not proved, since {2}", tested,
                                              tested == 1 ? "" : "s", reason)};
  }

  bool agreeOn(llvm::ArrayRef<run::Array> arguments) {
    attempt([&] {
      Inputs inputs;
      inputs.pick = [](const Term &, mlir::Type) -> Term {
        throw NoMeaning{"it has other inputs"};
      };
      for (auto [name, type, array] :
           llvm::zip(options.names, before.getArgumentTypes(), arguments)) {
        if (isOpaque(type))
          throw NoMeaning{"it has an argument that is not looked into"};
        auto next = array.bits.begin();
        inputs.give(name, type, generate(array.element, array.shape, [&](llvm::ArrayRef<int64_t>) {
                      return Scalar{
                          termOf(llvm::APInt(widthOf(array.element), *next++), array.element)};
                    }));
      }
      tryOn(inputs, options.time);
    });
    return obstacle.empty() && difference.empty();
  }

private:
  /// Keeps the first reason why something cannot be done.
  void attempt(llvm::function_ref<void()> work) {
    std::string reason;
    try {
      return work();
    } catch (const NoMeaning &lack) {
      reason = lack.reason;
    } catch (const z3::exception &error) {
      reason = std::string("the solver failed: ") + error.msg();
    }
    obstacle = obstacle.empty() ? reason : obstacle;
  }

  /// Nothing if `before` is undefined whatever the inputs, and they are constants.
  std::optional<std::pair<Outcome, Outcome>> runBoth(Inputs &inputs, milliseconds time) {
    Clock::time_point deadline = Clock::now() + time;
    Outcome old = Machine(inputs, deadline).call(*before, options.names);
    // A lowering is only one of the ways in which such an op may round.
    old.mayRoundOtherwise |= isExpanded;
    mayBeSpecial &= !isExpanded && old.promises.empty();
    mayRound |= old.mayRoundOtherwise;
    if (inputs.areConstants() && !old.isUndefined.is_false()) {
      undefinedness = old.undefinedness;
      return std::nullopt;
    }
    Outcome now = Machine(inputs, deadline).call(*after, options.names);
    for (const auto &[name, value] : old.initialValues)
      if (now.initialValues.contains(name) && now.initialValues[name] != value)
        throw NoMeaning{name + " starts with another value"};
    // A global that only one of them uses stays as it was for the other.
    for (const auto &[name, type] : inputs.names)
      if (old.memory.contains(name) != now.memory.contains(name))
        (old.memory.contains(name) ? now : old).memory[name] = inputs.get(name, type);
    return std::pair(std::move(old), std::move(now));
  }

  void state() {
    variables.sizes = {2};
    auto [old, now] = *runBoth(variables, options.time / 4);
    for (const std::string &promise : now.promises)
      if (!old.promises.contains(promise))
        unchecked = "only the second relies on " + promise;
    if (old.aliases != now.aliases)
      unchecked = "their results are views of other buffers";
    Term runsLong = either(old.passesLoopBound, now.passesLoopBound),
         isLarge = either(old.hasLargeIndex, now.hasLargeIndex),
         isOutside = either(old.passesOuterBound, now.passesOuterBound);
    Term isCutOff = either(runsLong, either(isLarge, isOutside));
    isBounded = !isCutOff.is_false();
    if (isBounded && check(no(isCutOff) && no(old.isUndefined), options.time / 8) != z3::sat)
      throw NoMeaning{"no input was found within the bounds on loops and indices"};
    std::vector<std::string> bounds;
    if (!runsLong.is_false())
      bounds.push_back(
          llvm::formatv("no loop that they control runs more than {0} times{1}", loopBound,
                        old.countsRoundsInAll || now.countsRoundsInAll ? " in all" : ""));
    if (!isLarge.is_false())
      bounds.emplace_back("affine maps compute within 32 bits");
    if (!isOutside.is_false())
      bounds.emplace_back("no index passes the outer bound of its basis");
    if (old.memory.size() > 1 || old.hasArgumentWithLayout)
      bounds.emplace_back(old.hasArgumentWithLayout ? "no elements of the buffers overlap"
                                                    : "the buffers do not overlap");
    if (old.mayComputeOnUnwritten)
      bounds.emplace_back("it does not compute with memory that was never written");
    hasLimits = old.isUndefined.is_true() || !bounds.empty() || isExpanded;
    coverage = old.isUndefined.is_true()
                   ? "only since the first is undefined on all inputs"
                   : "for all inputs" +
                         (bounds.empty() ? "" : " on which " + llvm::join(bounds, ", and "));
    counterexample = both(no(isCutOff), no(refines(old, now)));
  }

  z3::check_result check(const Term &claim, milliseconds time) {
    Term simple = claim.simplify();
    if (simple.is_false())
      return z3::unsat;
    z3::solver solver(terms());
    solver.set("timeout", static_cast<unsigned>(time.count()));
    solver.add(simple);
    z3::check_result answer = solver.check();
    if (answer == z3::sat)
      model = solver.get_model();
    return answer;
  }

  z3::check_result solve(milliseconds time) {
    z3::check_result answer = z3::unknown;
    if (counterexample)
      attempt([&] { answer = check(*counterexample, time); });
    return answer;
  }

  void tryOn(Inputs inputs, milliseconds time) {
    auto outcomes = runBoth(inputs, time);
    if (!outcomes)
      return;
    std::string change =
                    describeDifference(outcomes->first, outcomes->second, options.allowsRounding),
                given = describeInputs(inputs);
    bool mayBeRounding = outcomes->first.dependsOnRounding;
    isAmbiguous |= !change.empty() && mayBeRounding;
    difference = change.empty() || mayBeRounding ? "" : given + change;
    tested += tried.insert(given).second;
  }

  void trySamples() {
    Samples samples({before, after});
    Clock::time_point end = Clock::now() + options.time / 4;
    for (unsigned count = 0; count < maxSamples && difference.empty() && Clock::now() < end &&
                             (count == 0 || !tried.contains(""));
         ++count)
      attempt([&] {
        tryOn(samples.next({.isTame = mayRound,
                            .mayBeSpecial = mayBeSpecial,
                            .needsRoom = tested == 0 && !undefinedness.empty()}),
              options.time / 8);
      });
  }

  /// The solver's word is not taken: both functions are evaluated on its input.
  void tryModel() {
    // It would pick floats so large that no tolerance covers a sum in another order.
    auto isFloat = [&](const auto &input) {
      return variables.get(input.first, input.second).element.isFloat();
    };
    if (mayRound && llvm::any_of(variables.names, isFloat))
      return;
    Inputs inputs;
    inputs.sizes = variables.sizes;
    inputs.pick = [&](const Term &variable, mlir::Type) {
      return model->eval(variable, /*model_completion=*/true);
    };
    tryOn(inputs, options.time / 4);
  }

  mlir::FunctionOpInterface before, after;
  const Options &options;
  bool isExpanded;
  Inputs variables;
  /// It holds of the inputs on which `after` is wrong.
  std::optional<Term> counterexample;
  std::optional<z3::model> model;
  bool isBounded = false, hasLimits = false, mayRound = false, mayBeSpecial = true,
       isAmbiguous = false;
  size_t tested = 0;
  std::set<std::string> tried;
  std::string obstacle, difference, coverage, undefinedness;
  /// Why the formula does not settle it, though it may hold.
  std::string unchecked;
};

} // namespace

Comparison compare(mlir::FunctionOpInterface before, mlir::FunctionOpInterface after,
                   const Options &options) {
  if (!haveSameType(before, after))
    return {Comparison::Unknown, "the two have different types"};
  Comparison direct = Prover(before, after, options).decide();
  if (direct.verdict != Comparison::Unknown)
    return direct;
  mlir::FunctionOpInterface old = expand(before), now = expand(after);
  if (!old || !now || (old == before && now == after))
    return direct;
  Comparison expanded = Prover(old, now, options, /*isExpanded=*/true).decide();
  if (expanded.verdict == Comparison::Proved)
    expanded.detail += ", by what MLIR lowers its ops to";
  if (expanded.verdict == Comparison::Differs)
    expanded.detail += "\nthis is what MLIR lowers the ops to, so a lowering may be at fault too";
  return expanded;
}

bool agreeOn(mlir::FunctionOpInterface before, mlir::FunctionOpInterface after,
             const Options &options, llvm::ArrayRef<run::Array> arguments) {
  return haveSameType(before, after) && Prover(before, after, options).agreeOn(arguments);
}

Comparison compareFunctions(const Environment &environment, const CompareFunctions &request) {
  // Never destroyed: the process ends soon.
  Program &before = *new Program(environment, 0), &after = *new Program(before.heldContext, 1);
  for (auto [program, piece] : {std::pair(&before, &request.before), {&after, &request.after}}) {
    if (std::optional<Remark> error = program->load(*piece))
      return {Comparison::Unknown, "it has an error: " + error->message};
    if (!llvm::isa<mlir::FunctionOpInterface>(program->shown()))
      return {Comparison::Unknown, "MLIR does not know it as a function"};
  }
  auto function = llvm::cast<mlir::FunctionOpInterface>(before.shown());
  Options options{.time = std::chrono::seconds(request.seconds)};
  for (mlir::BlockArgument argument : function.getArguments())
    options.names.push_back(before.nameOf(argument));
  return compare(function, llvm::cast<mlir::FunctionOpInterface>(after.shown()), options);
}

} // namespace mlird::engine::proof
