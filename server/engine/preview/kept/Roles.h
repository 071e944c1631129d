#pragma once

#include "dialect/schema/Definition.h"
#include "syntax/Item.h"

// What MLIR's passes are told of a kept op. The items must have been analysed.

namespace mlird::engine {

/// Whether it holds ops, and not just text in braces.
bool holdsOps(const syntax::Region &region);

/// The record of an op, if its text has the shape that the record's traits promise to a pass.
const schema::Definition *fittingRecordOf(const syntax::Item &op);

/// The attributes by which MLIR knows a symbol or a call, each after a comma.
std::string roleAttributes(const Text &text, const syntax::Item &op,
                           const schema::Definition &record);

} // namespace mlird::engine
