#pragma once

#include "problem/Problem.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace mlird::amdgpu {

/// Something wrong with an op on every chip, which MLIR's verifier lets through.
struct Lint {
  Code code;
  /// What will happen, and what to write instead.
  std::string message, help;
  /// Its name is empty if the op is to blame as a whole.
  payload::Attribute blamed;
};

/// For a verified op of the `amdgpu` dialect.
std::vector<Lint> lint(mlir::Operation &op);

} // namespace mlird::amdgpu
