#pragma once

#include "dialect/schema/Index.h"
#include "syntax/Item.h"

namespace mlird::engine {

/// The front process and the engine each keep a tree. With one vocabulary, the two are equal.
syntax::Vocabulary vocabularyOf(const schema::Index &index);

/// The name of an item's op, or of a type in it, that the engine has no code for; or empty.
StringRef findPrivateName(const Text &text, const syntax::Item &item, const schema::Index &schema);

} // namespace mlird::engine
