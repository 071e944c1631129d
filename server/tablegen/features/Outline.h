#pragma once

#include "features/Folding.h"
#include "features/Outline.h"
#include "features/SemanticTokens.h"
#include "tablegen/features/Document.h"

// The shape of a `.td` file, which its tokens tell.

namespace mlird::tablegen {

std::vector<features::Symbol> outline(const Snapshot &snapshot);
std::vector<features::Fold> foldingRanges(const Syntax &syntax);
/// For the names of classes and records, and the variables of formats.
std::vector<features::SemanticToken> semanticTokens(const Snapshot &snapshot);

} // namespace mlird::tablegen
