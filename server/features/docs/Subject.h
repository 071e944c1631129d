#pragma once

#include "dialect/docs/Format.h"
#include "document/Snapshot.h"

namespace mlird::features {

/// The docs of the op, type or attribute that a token names; or of its dialect, if it has none.
const docs::Entry *entryAt(const Snapshot &snapshot, const Item &item, const Token &token);

/// The attribute of `op`, or the parameter of a type or attribute in it, whose value holds the
/// position just after `before`, which are the op's tokens up to there. Null if that is not known.
const docs::Field *fieldAround(const Snapshot &snapshot, const Item &op, ArrayRef<Token> before);

/// The type or attribute of a dialect whose `<` or `<{` is the innermost open bracket of `before`.
const docs::Entry *holderAround(const Snapshot &snapshot, ArrayRef<Token> before);

/// The operand or attribute, as `kind` says, that an op's format gives to the text at `offset`.
const docs::Field *fieldByFormat(const Snapshot &snapshot, const Item &op, Offset offset,
                                 docs::Element::Kind kind);

/// The attribute or parameter that a token is a part of the value of; or null.
const docs::Field *fieldAt(const Snapshot &snapshot, const Item &op, const Token &token);

/// The op's own attribute that a token is the name of, or a part of the value of; or null.
const docs::Field *attributeAt(const Snapshot &snapshot, const Item &op, const Token &token);

/// The words that start the builtin types, with the usual widths of integers first.
std::vector<StringRef> builtinTypeWords(const docs::Index &docs);

/// The builtin types and attributes are keywords. Gives the key of one's docs, or nothing.
std::string builtinKey(const docs::Index &docs, StringRef word);

} // namespace mlird::features
