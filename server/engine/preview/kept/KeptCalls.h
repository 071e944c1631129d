#pragma once

#include "engine/preview/Program.h"

namespace mlird::engine {

/// The roles of kept ops that inlining needs. Each is the name of an attribute: the first two hold
/// the symbol's name, and the last is a unit.
inline constexpr llvm::StringLiteral definesRole = "defines", callsRole = "calls",
                                     returnsRole = "returns";

/// Inlines a project's own calls in or at `target`, as the usual inliner interface would: where the
/// callee is one block that ends in a return. The others get a note. It may erase `target`, and
/// then returns true.
bool inlineKeptCalls(Program &program, mlir::Operation &target);

} // namespace mlird::engine
