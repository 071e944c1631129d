#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mlir {
class Operation;
} // namespace mlir

namespace mlird::amdgpu {

/// Users see and store these, so they never change.
namespace code {
inline constexpr char maskRange[] = "amdgpu-mask-range";
inline constexpr char fieldRange[] = "amdgpu-field-range";
inline constexpr char argumentKind[] = "amdgpu-argument-kind";
inline constexpr char type[] = "amdgpu-type";
inline constexpr char noEffect[] = "amdgpu-no-effect";
inline constexpr char hardwareUse[] = "amdgpu-hardware-use";
inline constexpr char identity[] = "amdgpu-identity";
inline constexpr char chip[] = "amdgpu-chip";
} // namespace code

/// Something wrong with an op on every chip, which MLIR's verifier lets through.
struct Lint {
  const char *code;
  /// What will happen, and what to write instead.
  std::string message, help;
  /// The attribute to blame or, for `identity`, the operand that the result equals.
  std::string field;
  /// What mends it: nothing, `removeAttribute`, `addFlag`, or else the attribute's new text.
  std::string fix;

  static constexpr char removeAttribute[] = "<remove>", addFlag[] = "<add>";
};

/// For a verified op of the `amdgpu` dialect.
std::vector<Lint> lint(mlir::Operation &op);

} // namespace mlird::amdgpu
