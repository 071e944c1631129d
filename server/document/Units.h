#pragma once

#include "document/Snapshot.h"

// The parts of a text that slow work is done for one by one, so that an edit costs only its own.

namespace mlird {

/// A function, or all of a module's ops that may share values.
struct Unit {
  Range range;
  llvm::SmallVector<Item *, 1> ops;
};

/// Adds those that touch any of `due`.
void addUnits(const syntax::Region &region, ArrayRef<Range> due, std::vector<Unit> &units);

/// Whether a stretch has an alias, a resource or a module's header, on which any unit may depend.
bool touchesShared(const syntax::Tree &tree, Range range);

/// The list stays short, at the cost of covering more.
void addRange(std::vector<Range> &ranges, Range range);

} // namespace mlird
