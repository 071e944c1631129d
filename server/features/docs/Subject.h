#pragma once

#include "dialect/schema/Format.h"
#include "document/Snapshot.h"

namespace mlird::features {

/// The op, type or attribute that a token names; or null.
const schema::Definition *definitionAt(const Snapshot &snapshot, const Item &item,
                                       const Token &token);
/// The dialect of that, also if it has no record; or null.
const schema::Dialect *dialectAt(const Snapshot &snapshot, const Item &item, const Token &token);

/// The attribute of `op`, or the parameter of a type or attribute in it, whose value holds the
/// position just after `before`, which are the op's tokens up to there. Null if that is not known.
const schema::Field *fieldAround(const Snapshot &snapshot, const Item &op, ArrayRef<Token> before);

/// The type or attribute of a dialect whose `<` or `<{` is the innermost open bracket of `before`.
const schema::Definition *holderAround(const Snapshot &snapshot, ArrayRef<Token> before);

/// The operand or attribute, as `kind` says, that an op's format gives to the text at `offset`.
const schema::Field *fieldByFormat(const Snapshot &snapshot, const Item &op, Offset offset,
                                   schema::Element::Kind kind);

/// The attribute or parameter that a token is a part of the value of; or null.
const schema::Field *fieldAt(const Snapshot &snapshot, const Item &op, const Token &token);

/// The op's own attribute that a token is the name of, or a part of the value of; or null.
const schema::Field *attributeAt(const Snapshot &snapshot, const Item &op, const Token &token);

/// The words that start the builtin types, with the usual widths of integers first.
std::vector<StringRef> builtinTypeWords(const schema::Index &schema);

/// The builtin types and attributes are keywords. Gives the key of one's docs, or nothing.
std::string builtinKey(const schema::Index &schema, StringRef word);

} // namespace mlird::features
