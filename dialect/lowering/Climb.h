#pragma once

#include "dialect/lowering/Ladder.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <map>

// Finds the passes that take a module to the llvm dialect, by trying them on copies.

namespace mlird::lowering {

/// Runs some work, and says why it crashed if it did.
using Guard = std::function<std::optional<std::string>(llvm::function_ref<void()>)>;

/// How often each op occurs; and under `#tensor`, `#sparse` and `#elementwise`, how many values are
/// tensors or sparse ones, and how many scalar ops work on tensors.
using Census = std::map<std::string, unsigned>;
Census censusOf(mlir::Operation &root);

/// Whether an op needs no more lowering.
bool isLowered(mlir::Operation &op);

/// Upstream's, once in a process.
void registerPasses();

/// What a pass made of a copy of a module.
struct Trial {
  std::string pass;
  /// Null if it failed.
  mlir::OwningOpRef<mlir::ModuleOp> result;
  /// Its first error, and the place that this names.
  std::string error;
  std::optional<mlir::Location> place;
};

struct Climb {
  /// The passes that changed something, in order.
  std::vector<Trial> steps;
  std::vector<Trial> failures;

  mlir::ModuleOp end(mlir::ModuleOp start) const {
    return steps.empty() ? start : steps.back().result.get();
  }
  std::string pipeline() const;
};

/// Takes the highest rung that changes something, again and again. `extra` rungs come first in
/// their level.
Climb climb(mlir::ModuleOp module, Level goal, const Guard &guard, llvm::ArrayRef<Rung> extra = {});

/// What the search for a way may use beside the ladder.
struct Means {
  Guard guard;
  /// The passes to try, by name.
  std::vector<std::string> passes;
  /// Asks a question in a copy of the process, which a pass that is given strange IR may ruin.
  std::function<bool(llvm::function_ref<bool()>)> holdsInCopy;
  /// The path of `schedules.mlir`.
  std::string schedules;
};

/// The passes that leave fewer ops for which `isMeant` holds and lose no function. It stops after
/// `most`.
std::vector<Trial> findRemovers(mlir::ModuleOp module,
                                llvm::function_ref<bool(mlir::Operation &)> isMeant,
                                const Means &means, size_t most,
                                llvm::function_ref<bool(const Trial &)> isWelcome = nullptr);

/// The rungs for the ops that only `schedules.mlir` lowers.
std::vector<Rung> scheduleRungs(const Means &means);

/// Climbs to the llvm dialect, and searches for the passes of the ops that the ladder leaves.
Climb lowerToLlvm(mlir::ModuleOp module, const Means &means);

/// The op that is most to blame for a lowering that stops short, or null. A cast is only a result.
mlir::Operation *findLeftover(mlir::ModuleOp end, const Climb &climb);

} // namespace mlird::lowering
