#pragma once

#include "engine/analysis/Context.h"
#include "syntax/Item.h"

namespace mlird::engine {

/// The dialect of the ops written without a prefix beside `item`. Nothing inside an unknown op.
std::optional<StringRef> defaultDialectAt(const syntax::Item &item, Context &context);

/// The registered op that `op` names, whether or not it parses.
std::optional<mlir::RegisteredOperationName> lookUpOp(const syntax::Item &op, Context &context);

/// The unknown dialect that an op's name starts with, if any.
std::optional<StringRef> foreignDialectOf(const syntax::Item &op, const Context &context);

/// Whether only a dialect that we lack could parse the op's text.
bool hasForeignSyntax(const syntax::Item &op, Context &context);

} // namespace mlird::engine
