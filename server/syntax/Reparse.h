#pragma once

#include "syntax/Tree.h"

namespace mlird::syntax {

/// An edit that the text already has and the items do not.
struct Damage {
  /// Where the old items cannot be trusted, in the old text's offsets.
  Range range;
  Offset shift;
};

/// Parses the damaged items of `region` again, or of a region around it if the damage spreads.
/// `chunk` must already have the repairs of the new text.
Change reparse(const Text &text, Names &names, Chunk &chunk, Region &region, Damage damage);

} // namespace mlird::syntax
