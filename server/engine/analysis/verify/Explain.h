#pragma once

#include "dialect/schema/Index.h"
#include "engine/analysis/ir/Node.h"

namespace mlird::engine {

/// TableGen's operand that an op's operand belongs to, or null.
const schema::Field *fieldOf(mlir::OpOperand &operand, const schema::Index &schema);

/// Adds to a failed type constraint what MLIR's message leaves out: the name of the operand or
/// result, and that its integers must be signless.
void explainConstraint(Finding &finding, mlir::Operation &op, const schema::Index &schema);

/// The same for a field that is known. `which` is such as `operand #0`, and `name` the value's, if
/// any.
void explainType(Finding &finding, StringRef which, const schema::Field &field, mlir::Type type,
                 StringRef name = "");

/// A type or an attribute as MLIR prints it, with large constants left out.
std::string print(mlir::Type type);
std::string print(mlir::Attribute attribute);

} // namespace mlird::engine
