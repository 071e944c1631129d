#pragma once

#include "syntax/Item.h"

namespace mlird::engine {

/// MLIR's parser binds a use of an unknown value to the next definition of that name, even one
/// inside a later op. If that op then fails to parse, the parser writes to freed memory. This finds
/// such definitions, so that they are never parsed together with the use.
class Captures {
public:
  /// Whether the item would capture an earlier use. Give it the items in the order of the text.
  bool add(const syntax::Item &item);

private:
  struct Seen {
    /// Up to here a definition is in scope.
    Offset scopeEnd = 0;
    /// The first use that has no definition so far.
    std::optional<Offset> openUse;
  };
  llvm::DenseMap<syntax::Name, Seen> values;
};

} // namespace mlird::engine
