#pragma once

#include "syntax/Item.h"

namespace mlird::syntax {

/// Marks the names that a finished item defines, beyond its results. `assigned` and `typed` are the
/// indices of its values that are followed by `=` and by `:`. `knownSymbol` is where its definition
/// puts its symbol.
void assignRoles(Item &item, ArrayRef<uint32_t> assigned, ArrayRef<uint32_t> typed,
                 std::optional<Offset> knownSymbol);

/// For an op that has a symbol's name in its text.
bool definesSymbol(StringRef name, OpTraits traits, bool hasResults, bool hasRegions);

/// The `dialect` of the regions of an op that stands in `outer`.
StringRef innerDialect(const Item &op, const Region &outer);

} // namespace mlird::syntax
