#pragma once

#include "engine/analysis/defined/Expression.h"

namespace mlird::engine {

/// What the first trait that relates an op's types would complain of, such as
/// `SameOperandsAndResultType`; empty if none surely would. A type is null where it is unknown.
llvm::StringRef findBrokenTypeTrait(const Bindings &bindings, const schema::Definition &definition,
                                    llvm::ArrayRef<mlir::Type> operands,
                                    llvm::ArrayRef<mlir::Type> results);

} // namespace mlird::engine
