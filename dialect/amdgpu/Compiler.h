#pragma once

#include "dialect/amdgpu/Chips.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlird::amdgpu {

struct Compiled {
  std::string assembly;
  /// Why there is none; and the op that is to blame, if that is known.
  std::string failure;
  std::optional<mlir::Location> culprit;
  /// The functions that it calls and lacks, such as those of ROCm's device libraries.
  std::vector<std::string> externals;
};

/// Takes IR to AMD assembly through MLIR's lowering and LLVM's back end. Both crash on some input,
/// so it belongs in a throw-away process.
class Compiler {
public:
  /// Runs some work, and says why it crashed if it did.
  using Guard = std::function<std::optional<std::string>(llvm::function_ref<void()>)>;

  Compiler(mlir::MLIRContext &context, Guard guard);

  /// Compiles a copy of a `gpu.module`, or of the functions of a builtin module.
  Compiled compile(mlir::Operation &module, llvm::StringRef target);
  /// Null unless the text is valid.
  mlir::OwningOpRef<mlir::ModuleOp> parse(llvm::StringRef text);

private:
  void lowerAndEmit(mlir::Operation &module, llvm::StringRef target, Compiled &result);

  mlir::MLIRContext &context;
  Guard guard;
  bool inBackEnd = false;
};

} // namespace mlird::amdgpu
