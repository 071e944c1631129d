#pragma once

#include "dialect/schema/Index.h"

namespace mlir {
class DialectRegistry;
class Operation;
} // namespace mlir

namespace mlird::engine {

class Checker;
class FunctionReview;
class Program;
struct ChunkState;
struct Transformed;

/// What a lane gets from a lane op, if not the value of the lane with that number.
enum LaneSource : int8_t { OldValue = -1, Zero = -2, Undefined = -3 };

/// What other folders plug into the engine. `app/` lists them.
struct Addons {
  std::vector<std::unique_ptr<Checker> (*)(ChunkState &)> checkers;
  /// Each looks for one kind of certain mistake in a valid function.
  std::vector<void (*)(FunctionReview &)> reviewers;
  /// Gives `result` the assembly of the programs' device code, or a failure that names an op.
  /// `chip`, if there is one, comes before the text's target, and that before the environment's.
  void (*assemble)(llvm::ArrayRef<Program *> programs, llvm::StringRef chip,
                   Transformed &result) = nullptr;
  /// The lanes in a wave, at an op. `chip` is the environment's.
  unsigned (*waveSizeAt)(mlir::Operation &op, llvm::StringRef chip) = nullptr;
  /// The lane, or the `LaneSource`, that each lane reads; none if it is no lane op. `numbers` are
  /// the operands of a shuffle after its first. Only a workgroup's last wave can be partly active.
  std::vector<int> (*laneSourcesOf)(mlir::Operation &op, unsigned waveSize, unsigned activeLanes,
                                    std::array<int64_t, 2> numbers) = nullptr;
};

/// What the engine knows before it sees any text.
struct Environment {
  const mlir::DialectRegistry &registry;
  const schema::Index &schema;
  const Addons &addons;
  /// Where a worker may make temporary files. It may not exist yet, and goes with the server.
  std::string scratchFolder;
  /// The files of IRDL that each context loads.
  std::vector<std::string> irdl;
  /// For an op that names no target; may be empty.
  std::string chip;
};

} // namespace mlird::engine
