#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// Ever larger ranges around `offset`: its token, brackets, op, regions, chunk and the whole text.
std::vector<Range> selectionRanges(const Snapshot &snapshot, Offset offset);

} // namespace mlird::features
