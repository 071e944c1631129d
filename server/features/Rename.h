#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// The name that a rename at `offset` would change, without its sigil.
std::optional<Range> prepareRename(const Snapshot &snapshot, Offset offset);

/// `newName` may have the sigil or not. A name that is invalid, or would clash, is an error.
llvm::Expected<std::vector<Edit>> rename(const Snapshot &snapshot, Offset offset,
                                         StringRef newName);

} // namespace mlird::features
