#pragma once

#include "dialect/schema/Index.h"
#include "syntax/Tree.h"

namespace mlird::tablegen {

/// The edits that write an op, which is in the syntax of `before`, in that of `after`. Nothing if
/// the new syntax needs what the old text does not say, or if the result does not read back the
/// same.
std::optional<std::vector<Edit>> reprint(const Text &text, const syntax::Item &op,
                                         const schema::Index &before, const schema::Index &after);

} // namespace mlird::tablegen
