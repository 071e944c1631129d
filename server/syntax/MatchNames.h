#pragma once

#include "syntax/Tree.h"

namespace mlird::syntax {

/// The text of `renamed`, with each value named as its counterpart in `model`. One that has none
/// gets no name that the model uses. So the two differ only where the IR does.
std::string matchNames(const Tree &renamed, const Tree &model);

/// Each item's counterpart, in both directions.
using Counterparts = llvm::DenseMap<const Item *, const Item *>;
/// The edits that do the same, where the counterparts are known.
std::vector<Edit> matchValueNames(const Tree &renamed, const Tree &model,
                                  const Counterparts &counterparts);

} // namespace mlird::syntax
