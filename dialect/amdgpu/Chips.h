#pragma once

#include "llvm/ADT/StringRef.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

// Chips, and what the compiler can be asked about them. It is plain data, with no MLIR in it.
// A target is a chip, perhaps with LLVM's features: `gfx942`, or `gfx1100:+wavefrontsize64`.

namespace mlird::amdgpu {

/// The chips of LLVM's back end from gfx9 on, which is where the dialect starts.
const std::vector<llvm::StringRef> &knownChips();

/// Those that each stand for a family, such as `gfx9-4-generic`.
std::vector<llvm::StringRef> genericChips();

inline llvm::StringRef chipOf(llvm::StringRef target) { return target.split(':').first; }
bool isKnownTarget(llvm::StringRef target);
/// The chip to give MLIR's lowering, which knows no generic ones.
std::string chipsetOf(llvm::StringRef target);
unsigned waveSizeOf(llvm::StringRef target);

inline bool isAmdgpuOp(llvm::StringRef name) { return name.starts_with("amdgpu."); }

/// Whether the compiler can be asked for an op's shapes.
inline bool isMatrixOp(llvm::StringRef name) {
  return name == "amdgpu.mfma" || name == "amdgpu.wmma";
}

struct Question {
  std::string target;
  /// A function of one op, to be compiled; see `probeFor`.
  std::string probe;
  /// Or else the name of a matrix op, whose shapes are wanted.
  std::string shapesOf;

  auto operator<=>(const Question &) const = default;
};

/// One instruction of a matrix op.
struct Shape {
  /// Such as `16x16x16`; and the attributes that select it, if any.
  std::string size, attributes;
  /// The types of the two factors and of the sum, and the same without their lengths.
  std::vector<std::string> types, elements;
};

/// What follows the name of a matrix op of that shape.
std::string spell(llvm::StringRef op, const Shape &shape, std::array<llvm::StringRef, 3> operands);

struct Answer {
  /// Why the op does not compile; empty if it does, or if it cannot be compiled by itself.
  std::string failure;
  std::vector<std::string> instructions;
  /// With a failure: the targets on which it does compile.
  std::vector<std::string> supporters;
  /// Those that were asked for or, if a matrix op fails, those for its element types.
  std::optional<std::vector<Shape>> shapes;
};

/// What to do about a failure on a target.
std::string adviceFor(const Answer &answer, llvm::StringRef target);

/// A function's use of the chip. A count is absent where only its calling kernel has one.
struct Resources {
  std::string name;
  std::optional<unsigned> vgprs, agprs, sgprs, ldsBytes, scratchBytes, vgprSpills, sgprSpills,
      occupancy;
};

} // namespace mlird::amdgpu
