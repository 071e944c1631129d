#pragma once

#include "mlir/IR/Operation.h"

// In a preview, an op that MLIR cannot parse is replaced by a kept op. That has the same operands,
// results, successors and regions, and prints as the text that it replaces.

namespace mlird::engine {

/// What passes may assume of a kept op.
enum class KeptKind : uint8_t {
  /// Nothing: MLIR treats it as an unregistered op.
  Unknown,
  Pure,
  /// Isolated from above, with regions that are ordered as a function's or unordered as a module's.
  Function,
  Graph,
  SymbolTable,
};
std::string opNameOf(KeptKind kind);

/// The attribute `text` of a kept op is a list of strings and holes. A hole is an
/// `array<i32: Hole, index, argument>`, and the last is only for an `Argument` of a region.
enum class Hole : uint8_t { Operand, Successor, Region, RegionWithoutArguments, Argument };

/// The label of a first block whose arguments the text names in the op's header.
inline constexpr llvm::StringLiteral unwrittenLabel = "mlird_entry";

void loadKeptOps(mlir::MLIRContext &context);
bool isKept(mlir::Operation &op);

/// The name that the user knows an op by.
llvm::StringRef writtenNameOf(mlir::Operation &op);
/// MLIR's printer writes an op's own name before its text. This removes those of kept ops.
std::string withoutKeptNames(llvm::StringRef printed);

} // namespace mlird::engine
