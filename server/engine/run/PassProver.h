#pragma once

#include "engine/api/Running.h"
#include "engine/preview/Program.h"
#include "engine/run/proof/Refinement.h"

namespace mlird::engine::run {

/// Null if it is gone.
mlir::FunctionOpInterface findFunction(const Program &program, StringRef name);

/// Follows a function through passes, and proves each or finds an input that it changes.
class PassProver {
public:
  PassProver(const Program &program, std::string name, llvm::ArrayRef<Ran::Parameter> parameters);

  /// Holds the function against what it was at the last call. If it differs after `canonicalize`,
  /// the detail names the rewrite.
  Comparison proveLastPass(Program &program, StringRef pass);
  /// Whether it is now known to do on some arguments what it did before any pass.
  bool agreesWithFirst(llvm::ArrayRef<Array> arguments) const;

private:
  /// In a copy of its module, which is never destroyed; or null.
  mlir::FunctionOpInterface copyOf(const Program &program) const;
  Comparison compare(mlir::FunctionOpInterface before, mlir::FunctionOpInterface after) const;
  std::string findFaultyRewrite(Program &program, mlir::FunctionOpInterface start) const;

  std::string name;
  proof::Options options;
  mlir::FunctionOpInterface first, latest;
};

} // namespace mlird::engine::run
