#pragma once

#include "document/Snapshot.h"
#include "syntax/Resources.h"

namespace mlird::features {

using syntax::Resource;

/// Nothing unless the token is the key in a `dense_resource<key>`.
std::optional<Resource> resourceAt(const Snapshot &snapshot, const Item &item, const Token &token);

} // namespace mlird::features
