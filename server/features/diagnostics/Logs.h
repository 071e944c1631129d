#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// Adds the diagnostics that a log holds between its dumps. Those of a dump that MLIR cannot read
/// back give way to one note.
void readLog(const syntax::Tree &tree, std::vector<Problem> &problems);

} // namespace mlird::features
