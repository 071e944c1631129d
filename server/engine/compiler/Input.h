#pragma once

#include "syntax/Tree.h"

namespace mlird::engine::compiler {

/// Between the chunks of a compiler's input, and of its output.
inline constexpr llvm::StringLiteral chunkMarker = "// -----";

/// The text with spaces for a byte order mark and for comments, which a compiler may split at or
/// take for expectations, but for our own chunk markers. Every offset stays.
std::string withoutComments(const syntax::Tree &tree);

/// The `loc(...)` that ends each op which has one. A compiler reports an op there, and not where it
/// is written.
std::vector<Range> findOpLocations(const syntax::Tree &tree);

/// Puts spaces for all but the line breaks.
void blank(std::string &text, Range range);

/// Without both of those, so that each op's location is its place in the text.
std::string locatedByPlace(const syntax::Tree &tree);

} // namespace mlird::engine::compiler
