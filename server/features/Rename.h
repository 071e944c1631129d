#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// The name that a rename at `offset` would change, without its sigil.
std::optional<Range> prepareRename(const Snapshot &snapshot, Offset offset);

struct Renaming {
  std::vector<Edit> edits;
  /// Where the name may mean the same thing, or another: only an unknown op's dialect could tell.
  std::vector<Edit> unsure;
};

/// `newName` may have the sigil or not. A name that is invalid, or would clash, is an error.
llvm::Expected<Renaming> rename(const Snapshot &snapshot, Offset offset, StringRef newName);

} // namespace mlird::features
