#pragma once

#include "dialect/schema/Index.h"
#include "engine/api/Messages.h"

namespace mlird::engine {

/// For a throw-away process. It leaves out what `known` has in the same form. The result is kept in
/// the user's cache folder, and used for as long as mlird and the files that were read stay the
/// same.
Described readTableGen(const ReadTableGen &request, const schema::Index &known);

/// All in which the file's includes are looked for, in order.
std::vector<std::string> includeFoldersFor(const ReadTableGen &request, const schema::Index &known);

} // namespace mlird::engine
