#pragma once

#include "dialect/lowering/Ladder.h"
#include "engine/run/Instrument.h"

namespace mlir {
class ExecutionEngine;
}

namespace mlird::engine::run {

/// A function of a program as that is now, compiled for this machine with arguments of given
/// shapes. It is never destroyed: the program may have left the heap in any state, and the process
/// ends soon.
class Executable {
public:
  struct Options {
    Watching watching;
    /// See `exposeUndefined`.
    bool showsUndefined = false;
    /// For a function in the llvm dialect: the type that it had before.
    mlir::FunctionType earlierType;
  };

  /// It, or why there is none.
  static std::variant<Executable *, Remark> build(Program &program,
                                                  mlir::FunctionOpInterface function,
                                                  llvm::ArrayRef<Array> inputs,
                                                  const Options &options);

  Execution run(llvm::ArrayRef<Array> inputs, Junk junk, unsigned seconds) const {
    return execute(entries, sites, workgroup, inputs, junk, seconds);
  }

  /// What a run left at one of `outcome`'s sites. In a workgroup, a result is a list of each
  /// thread's.
  std::optional<Array> valueAt(const Execution &execution, std::optional<unsigned> site) const;

  std::vector<Site> sites;
  OutcomeSites outcome;
  Workgroup workgroup;
  /// Whether it calls a function that has no body, which may do anything.
  bool callsOutside = false;
  bool mayMakePoison = false;

private:
  Executable(Program &program, const Options &options) : program(program), options(options) {}
  std::optional<Remark> instrument(mlir::FunctionOpInterface function,
                                   llvm::ArrayRef<Array> inputs);
  /// Lowers to a level, and there makes a change that needs the ops of that level.
  std::optional<Remark> instrumentAt(lowering::Level level,
                                     llvm::function_ref<void(Emitter &)> change);
  std::optional<Remark> lower(llvm::StringRef name);
  std::optional<Remark> compile();
  /// Runs work that may crash, or report an error.
  std::optional<Remark> guarded(llvm::StringRef doing,
                                llvm::function_ref<std::optional<Remark>()> work);

  Program &program;
  Options options;
  mlir::ModuleOp module;
  mlir::Block laneOps;
  UncheckedOps unchecked;
  bool isHeavy = false;
  Entries entries{};
};

/// The type of a function, also of one in the llvm dialect that takes and gives only numbers.
mlir::FunctionType typeOf(mlir::FunctionOpInterface function);

} // namespace mlird::engine::run
