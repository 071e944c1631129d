#pragma once

#include "features/Document.h"

namespace mlird::features {

/// Ever larger ranges around `offset`: its token, brackets, op, regions, chunk and the whole text.
std::vector<Range> selectionRanges(const Document &document, Offset offset);

} // namespace mlird::features
