#include "engine/review/Path.h"
#include "engine/review/Review.h"
#include "engine/review/Witness.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

/// Those that the whole workgroup must reach together. A target's own, such as `rocdl.s.barrier`,
/// is put under a condition on purpose.
constexpr StringRef barriers[] = {"gpu.barrier", "amdgpu.lds_barrier"};
constexpr int64_t maxThreads = 1024;

/// How often a thread passes each gate, up to the first that it does not, with every loop on its
/// first trip or on its last. It ends early at a gate that may depend on the thread in an unknown
/// way.
std::vector<int64_t> passagesOf(llvm::ArrayRef<Gate> gates, Evaluator &evaluator,
                                bool onLastTrips) {
  std::vector<int64_t> passages;
  Uniformities uniformities;
  auto isOnHost = [&](const Gate &gate) { return isOnGpu(*gates.back().op) && !isOnGpu(*gate.op); };
  for (const Gate &gate : gates) {
    std::optional<int64_t> count = gate.kind == Gate::Loop
                                       ? evaluator.tripsOf(gate.counter)
                                       : std::optional<int64_t>(gate.isOpen(evaluator));
    auto isUniform = [&](mlir::Value input) {
      return uniformities.of(input) == Uniformity::Workgroup;
    };
    if (!count && !isOnHost(gate) &&
        (gate.kind == Gate::Opaque || !llvm::all_of(gate.inputs, isUniform)))
      break;
    if (passages.emplace_back(count.value_or(1)) == 0)
      break;
    if (gate.kind != Gate::Loop)
      continue;
    std::optional<int64_t> first = evaluator.numberOf(gate.counter.lower);
    evaluator.assign(gate.counter.variable,
                     count && onLastTrips
                         ? *first + (*count - 1) * *evaluator.numberOf(gate.counter.step)
                         : first);
  }
  return passages;
}

std::string describe(int64_t passages, const Gate &gate) {
  return passages == 0             ? "does not reach it"
         : gate.kind != Gate::Loop ? "reaches it"
         : passages == 1           ? "reaches it once"
                                   : llvm::formatv("reaches it {0} times", passages).str();
}

/// True if it has warned. It compares the first thread with each other along one dimension.
bool checkAlong(FunctionReview &review, mlir::Operation &barrier, llvm::ArrayRef<Gate> gates, Id id,
                bool onLastTrips) {
  Evaluator evaluator(review.ranges);
  for (unsigned index = 0; index < Id::count; ++index)
    evaluator.assign({index >= 3, index % 3}, 0);
  int64_t threads = std::min(evaluator.numberOf(extentOf(id, barrier)).value_or(0), maxThreads);
  std::vector<int64_t> first = passagesOf(gates, evaluator, onLastTrips);
  auto reaches = [&](const std::vector<int64_t> &passages) {
    return passages.size() == gates.size() && passages.back() > 0;
  };
  for (int64_t thread = 1; thread < threads; ++thread) {
    evaluator.assign(id, thread);
    std::vector<int64_t> other = passagesOf(gates, evaluator, onLastTrips);
    auto [ours, theirs] = std::ranges::mismatch(first, other);
    // A condition further in may even out the trips of a loop.
    bool mayEvenOut = ours != first.end() && theirs != other.end() && *ours > 0 && *theirs > 0 &&
                      ours + 1 != first.end();
    if (ours == first.end() || theirs == other.end() || mayEvenOut ||
        !(reaches(first) || reaches(other)))
      continue;
    const Gate &gate = gates[ours - first.begin()];
    Problem &problem = review.warn(
        barrier, Code::DivergentBarrier,
        llvm::formatv("only some threads of the workgroup get to this barrier together: in {0}, "
                      "thread 0 {1} and thread {2} {3}",
                      "xyz"[id.dimension], describe(*ours, gate), thread, describe(*theirs, gate)),
        "Move the barrier out of what depends on the thread.");
    review.note(problem, gate.op->getLoc(), "this depends on the thread");
    return true;
  }
  return false;
}

void check(FunctionReview &review, mlir::Operation &barrier) {
  std::vector<Gate> gates = pathTo(barrier, review.function, {});
  llvm::SmallVector<mlir::Value> inputs;
  for (const Gate &gate : gates)
    llvm::append_range(inputs, gate.inputs);
  Dependencies dependencies(inputs);
  for (unsigned dimension = 0; dimension < 3; ++dimension)
    for (bool onLastTrips : {false, true})
      if (dependencies.ids[dimension] &&
          checkAlong(review, barrier, gates, {false, dimension}, onLastTrips))
        return;
}

} // namespace

void reviewBarriers(FunctionReview &review) {
  for (mlir::Operation *op : review.ops)
    if (llvm::is_contained(barriers, op->getName().getStringRef()))
      check(review, *op);
}

} // namespace mlird::engine
