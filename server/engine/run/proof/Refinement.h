#pragma once

#include "engine/Environment.h"
#include "engine/api/Proof.h"
#include "engine/run/Values.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlird::engine::proof {

struct Options {
  /// Those of the arguments.
  std::vector<std::string> names;
  /// About how long it may take.
  std::chrono::milliseconds time;
  /// Whether floats may differ in half of their digits, though no op allows that.
  bool allowsRounding = false;
};

/// Decides whether `after` does only what `before` allows.
Comparison compare(mlir::FunctionOpInterface before, mlir::FunctionOpInterface after,
                   const Options &options);

/// Whether they are known to agree on some arguments, as they do where `before` is undefined or
/// gives poison.
bool agreeOn(mlir::FunctionOpInterface before, mlir::FunctionOpInterface after,
             const Options &options, llvm::ArrayRef<run::Array> arguments);

Comparison compareFunctions(const Environment &environment, const CompareFunctions &request);

} // namespace mlird::engine::proof
