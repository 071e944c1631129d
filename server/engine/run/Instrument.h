#pragma once

#include "engine/preview/Program.h"
#include "engine/run/Emitter.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

// The changes that make a copy of a program runnable, and tell the runtime what it does.

namespace mlird::engine::run {

struct Watching {
  /// Whether to record each value and each op that runs, and not only the ops that may crash.
  bool values = false;
  /// Whether an access out of bounds, or whatever else an op's own runtime check finds, stops it.
  bool accesses = true;
  /// Also a `vector.load` past the end, which MLIR leaves to the target.
  bool isStrict = false;
};

/// The ops of the text that may go wrong in ways which show only once they are lowered.
using UncheckedOps = llvm::DenseSet<const Written *>;

/// Also turns each `cf.assert` and each division by zero into a stop at that op.
UncheckedOps addProbes(Emitter &emitter, const Program &program, Watching watching);
/// Checks the accesses that some ops have been lowered to, such as the loads of a `tosa.gather`.
void checkLowered(Emitter &emitter, const Program &program, const UncheckedOps &ops);

/// Makes junk of what is undefined: poison, and the stack before it is written. It needs buffers
/// and loops. True if an op may make poison.
bool exposeUndefined(Emitter &emitter);
/// Gives each run its own copy of each global array, with junk around it. It needs the llvm
/// dialect.
void surroundGlobals(mlir::ModuleOp module);

/// Whether a value is a buffer that the threads of a workgroup share.
bool isShared(mlir::Value value);
/// Whether there is device code in an op.
bool needsWorkgroup(mlir::Operation &root);
/// The one that a function is meant for.
Workgroup workgroupOf(mlir::Operation &function, unsigned waveSize);
/// Makes host code of device code. The lane ops move into `keep`, which must outlive the runs. The
/// result is an op that is not simulated, or null.
mlir::Operation *simulateWorkgroup(Emitter &emitter, Workgroup workgroup, const Addons &addons,
                                   mlir::Block &keep);

/// The sites at which a harness records what a call has left.
struct OutcomeSites {
  /// Nothing for a value that cannot be shown; and for an argument that is no buffer.
  std::vector<std::optional<unsigned>> results, arguments;
};
/// Adds the functions of `Entries`, which call `callee` with arguments of the shapes of `inputs`. A
/// string says why that cannot be.
std::variant<OutcomeSites, std::string> addHarness(Emitter &emitter, llvm::StringRef callee,
                                                   mlir::FunctionType type,
                                                   llvm::ArrayRef<Array> inputs);

} // namespace mlird::engine::run
