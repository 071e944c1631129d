#include "engine/review/Witness.h"

#include "engine/review/Path.h"
#include "engine/review/Poison.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine {
namespace {

constexpr unsigned maxSteps = 2000;
/// A loop this short is tried in full.
constexpr int64_t fewTrips = 8;

class Search {
public:
  Search(FunctionReview &review, mlir::Operation &op, mlir::ValueRange inputs,
         llvm::ArrayRef<int64_t> limits, llvm::function_ref<bool(Evaluator &)> isWrong)
      : review(review), op(op), gates(pathTo(op, review.function, review.assertions)),
        evaluator(review.ranges), isWrong(isWrong), shown(inputs), needed(shown), relevant(shown) {
    relevant.numbers.insert_range(limits);
    for (const Gate &gate : gates)
      merge(relevant, dependencies.emplace_back(gate.inputs));
    // A counter matters too if it has a say in which values the needed ones take.
    for (size_t before = 0; std::exchange(before, countOf(needed)) != countOf(needed);)
      for (auto [gate, each] : llvm::zip(gates, dependencies))
        if (gate.kind == Gate::Loop
                ? needed.leaves.contains(gate.counter.variable) || sharesVariable(each)
                : sharesVariable(each)) {
          merge(needed, each);
          if (gate.kind == Gate::Loop)
            needed.leaves.insert(gate.counter.variable);
        }
    for (const Gate &gate : llvm::reverse(gates))
      if (gate.kind == Gate::Loop && needed.leaves.contains(gate.counter.variable))
        outermostLoop = gate.op;
  }

  std::optional<Witness> run() {
    if (!chooseIds(0) || (!witness.choices.empty() && mayStopFirst()))
      return std::nullopt;
    return witness;
  }

private:
  static void merge(Dependencies &into, const Dependencies &more) {
    into.leaves.insert_range(more.leaves);
    into.numbers.insert_range(more.numbers);
    for (auto [id, other] : llvm::zip(into.ids, more.ids))
      id = id ? id : other;
  }

  static size_t countOf(const Dependencies &some) {
    return 1 + some.leaves.size() +
           llvm::count_if(some.ids, [](mlir::Value id) { return bool(id); });
  }

  bool sharesVariable(const Dependencies &other) const {
    for (auto [ours, theirs] : llvm::zip(needed.ids, other.ids))
      if (ours && theirs)
        return true;
    return llvm::any_of(gates, [&](const Gate &gate) {
      return gate.kind == Gate::Loop && needed.leaves.contains(gate.counter.variable) &&
             other.leaves.contains(gate.counter.variable);
    });
  }

  /// Whether a gate that cannot be computed is the same for every choice that matters.
  bool isIndependent(size_t index) {
    const Gate &gate = gates[index];
    bool needsIds = llvm::any_of(needed.ids, [](mlir::Value id) { return bool(id); });
    bool isInLoop = outermostLoop && outermostLoop->isAncestor(gate.op);
    if (gate.kind == Gate::Opaque)
      return !isInLoop && !(needsIds && isOnGpu(*gate.op));
    if (sharesVariable(dependencies[index]))
      return false;
    auto isUniform = [&](mlir::Value input) {
      return uniformities.of(input) == Uniformity::Workgroup;
    };
    auto isInvariant = [&](mlir::Value leaf) {
      return !outermostLoop->isAncestor(leaf.getParentRegion()->getParentOp());
    };
    return (!needsIds || llvm::all_of(gate.inputs, isUniform)) &&
           (!isInLoop || llvm::all_of(dependencies[index].leaves, isInvariant));
  }

  /// Whether a call or an assertion may end the run before a counter or an id has the witness's
  /// value, as `scf.if %done { call @exit() }` does.
  bool mayStopFirst() const {
    bool needsIds = llvm::any_of(needed.ids, [](mlir::Value id) { return bool(id); });
    mlir::Operation *scope = needsIds || !outermostLoop ? &review.function : outermostLoop;
    return llvm::any_of(review.ops, [&](mlir::Operation *other) {
      bool mayStop = llvm::isa<mlir::CallOpInterface>(other) ||
                     llvm::is_contained(review.assertions, other) ||
                     other->getName().getStringRef() == "llvm.intr.trap";
      bool isGate = llvm::any_of(gates, [&](const Gate &gate) { return gate.op == other; });
      if (!mayStop || isGate || !scope->isProperAncestor(other))
        return false;
      for (mlir::Operation *outer = other->getParentOp(); !outer->isAncestor(&op);
           outer = outer->getParentOp())
        if (!llvm::isa<mlir::LoopLikeOpInterface>(outer))
          return true;
      return sharesVariable(Dependencies(other->getOperands()));
    });
  }

  /// Which of `trips` values, from `first` by `step`, are worth a try.
  llvm::SmallSetVector<int64_t, 8> candidates(int64_t first, int64_t step, int64_t trips) const {
    llvm::SmallSetVector<int64_t, 8> found;
    auto add = [&](int64_t trip) {
      if (trip >= 0 && trip < trips)
        found.insert(first + trip * step);
    };
    add(0);
    add(trips - 1);
    for (int64_t trip = 1; trips <= fewTrips && trip < trips; ++trip)
      add(trip);
    for (int64_t number : relevant.numbers)
      if (number >= first - step && number <= first + trips * step)
        for (int64_t beside : {-1, 0, 1})
          add((number - first) / step + beside);
    return found;
  }

  /// Goes on with each candidate in turn. `variable` is null if messages need not name it.
  bool tryEach(llvm::ArrayRef<int64_t> numbers, mlir::Value variable,
               llvm::function_ref<bool(int64_t)> goOn) {
    for (int64_t number : numbers) {
      if (++steps > maxSteps)
        return false;
      if (!goOn(number))
        continue;
      if (variable)
        witness.choices.emplace(witness.choices.begin(), variable, number);
      return true;
    }
    return false;
  }

  bool chooseIds(unsigned index) {
    if (index == Id::count)
      return pass(0);
    if (!relevant.ids[index])
      return chooseIds(index + 1);
    Id id{index >= 3, index % 3};
    // However many threads there are, the first is one.
    std::optional<int64_t> extent = evaluator.numberOf(extentOf(id, op));
    return tryEach(candidates(0, 1, extent.value_or(1)).getArrayRef(), shown.ids[index],
                   [&](int64_t number) {
                     evaluator.assign(id, number);
                     return chooseIds(index + 1);
                   });
  }

  bool pass(size_t index) {
    if (index == gates.size())
      return isWrong(evaluator);
    if (gates[index].kind == Gate::Loop)
      return enterLoop(index);
    std::optional<bool> isOpen = gates[index].isOpen(evaluator);
    return (isOpen ? *isOpen : isIndependent(index)) && pass(index + 1);
  }

  bool enterLoop(size_t index) {
    const Counter &counter = gates[index].counter;
    std::optional<int64_t> first = evaluator.numberOf(counter.lower),
                           trips = evaluator.tripsOf(counter);
    if (trips == 0 || (!trips && !isIndependent(index)))
      return false;
    evaluator.assign(counter.variable, std::nullopt);
    if (!first)
      return pass(index + 1);
    // A loop that runs at all has its first trip.
    bool triesAll = trips && relevant.leaves.contains(counter.variable);
    auto numbers =
        candidates(*first, triesAll ? *evaluator.numberOf(counter.step) : 1, triesAll ? *trips : 1);
    return tryEach(numbers.getArrayRef(),
                   shown.leaves.contains(counter.variable) ? counter.variable : nullptr,
                   [&](int64_t number) {
                     evaluator.assign(counter.variable, number);
                     return pass(index + 1);
                   });
  }

  FunctionReview &review;
  mlir::Operation &op;
  std::vector<Gate> gates;
  /// Of each gate.
  std::vector<Dependencies> dependencies;
  Evaluator evaluator;
  Uniformities uniformities;
  llvm::function_ref<bool(Evaluator &)> isWrong;
  /// Those of the inputs; with those that have a say in their values; and with those of all gates.
  Dependencies shown, needed, relevant;
  /// Of those whose counter is needed.
  mlir::Operation *outermostLoop = nullptr;
  unsigned steps = 0;
  Witness witness;
};

} // namespace

std::string Witness::describe(const FunctionReview &review) const {
  std::vector<std::string> parts;
  for (auto [variable, number] : choices)
    parts.push_back(review.nameOf(variable) + " is " + std::to_string(number));
  return parts.empty() ? "" : " when " + llvm::join(parts, " and ");
}

bool Witness::showsWrongPoison(mlir::Value result) const {
  return choices.empty() ? isWrongIfAlwaysPoison(result) : isSurelyObserved(result);
}

void Witness::addNotes(const FunctionReview &review, Problem &problem) const {
  for (auto [variable, number] : choices)
    review.note(problem, variable.getLoc(),
                review.nameOf(variable) + " reaches " + std::to_string(number));
}

std::optional<Witness> findWitness(FunctionReview &review, mlir::Operation &op,
                                   mlir::ValueRange inputs, llvm::ArrayRef<int64_t> limits,
                                   llvm::function_ref<bool(Evaluator &)> isWrong) {
  std::optional<Witness> witness = Search(review, op, inputs, limits, isWrong).run();
  return witness && !review.ranges.isDead(*op.getBlock()) ? witness : std::nullopt;
}

} // namespace mlird::engine
