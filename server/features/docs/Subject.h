#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// The docs of the op, type or attribute that a token names; or of its dialect, if it has none.
const docs::Entry *entryAt(const Snapshot &snapshot, const Item &item, const Token &token);

/// The attribute of `op`, or the parameter of a type or attribute in it, whose value holds the
/// position just after `before`, which are the op's tokens up to there. Null if that is not known.
const docs::Field *fieldAround(const Snapshot &snapshot, const Item &op, ArrayRef<Token> before);

/// The builtin types and attributes are keywords. Gives the key of one's docs, or nothing.
std::string builtinKey(const docs::Index &docs, StringRef word);

} // namespace mlird::features
