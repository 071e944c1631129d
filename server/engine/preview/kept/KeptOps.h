#pragma once

#include "dialect/schema/Definition.h"
#include "mlir/IR/Operation.h"

// In a preview, an op that MLIR cannot parse is kept as written: it goes in in the generic form,
// with the same operands, results, successors and regions, and prints as its own text. If it has a
// record it is the op of that record (`ProjectOps.h`). Otherwise it is a stand-in, of which passes
// assume nothing.

namespace mlird::engine {

inline constexpr llvm::StringLiteral keptStandIn = "mlird_kept.unknown";

/// The attribute `text` of a kept op is a list of strings and holes. A hole is an
/// `array<i32: Hole, index, argument>`, and the last is only for an `Argument` of a region.
enum class Hole : uint8_t { Operand, Successor, Region, RegionWithoutArguments, Argument };

/// The label of a first block whose arguments the text names in the op's header.
inline constexpr llvm::StringLiteral unwrittenLabel = "mlird_entry";

void loadKeptOps(mlir::MLIRContext &context, llvm::ArrayRef<const schema::Definition *> records);
bool isKept(mlir::Operation &op);

/// The name that the user knows an op by.
llvm::StringRef writtenNameOf(mlir::Operation &op);
/// MLIR's printer writes the stand-in's own name before its text. This removes it.
std::string withoutKeptNames(llvm::StringRef printed);

} // namespace mlird::engine
