#pragma once

#include "engine/analysis/ir/Workbench.h"
#include "syntax/Item.h"

namespace mlird::engine {

/// The dialect of the ops written without a prefix beside `item`. Nothing inside an unknown op.
std::optional<StringRef> defaultDialectAt(const syntax::Item &item, Workbench &context);

/// The registered op that `op` names, whether or not it parses.
std::optional<mlir::RegisteredOperationName> lookUpOp(const syntax::Item &op, Workbench &context);

/// Whether MLIR finds no op by the name as it is written: `arith.adi`, or `return` in an `scf.if`.
bool isUnknownName(const syntax::Item &op, StringRef written, Workbench &context);

/// Whether it is a generic op that its dialect, a known one, does not have.
bool isMissingFromDialect(const syntax::Item &op, Workbench &context);

/// The unknown dialect that an op's name starts with, if any.
std::optional<StringRef> foreignDialectOf(const syntax::Item &op, const Workbench &context);

/// The same for the name of a type or an attribute.
std::optional<StringRef> foreignDialectOf(const syntax::Ref &ref, const Workbench &context);

/// Whether only a dialect that we lack could parse the op's text.
bool hasForeignSyntax(const syntax::Item &op, Workbench &context);

/// False for a doubtful item, unless the op before it has been read to its end.
bool isSurelyAnOp(const syntax::Item &item);

} // namespace mlird::engine
