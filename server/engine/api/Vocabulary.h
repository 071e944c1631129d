#pragma once

#include "dialect/schema/Index.h"
#include "syntax/Names.h"

namespace mlird::engine {

/// The front process and the engine each keep a tree. With one vocabulary, the two are equal.
syntax::Vocabulary vocabularyOf(const schema::Index &index);

} // namespace mlird::engine
