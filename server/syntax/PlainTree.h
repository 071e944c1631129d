#pragma once

#include "syntax/Tree.h"

namespace mlird::syntax {

/// A tree that knows no op, which is enough for a text's comments, chunks and nesting.
inline Tree parsePlainly(StringRef text) {
  return {text, {[](StringRef) { return OpTraits(); }}};
}

} // namespace mlird::syntax
