#pragma once

#include "engine/lit/Counterpart.h"

// Where new directives go. FileCheck wants them in the order of the output. Each place is the line
// of the test that they go above.

namespace mlird::engine::lit {

/// The places for a function's directives, the best first: right above it, if the order allows.
/// `removed` are those that go.
std::vector<uint32_t> placesForFunction(ArrayRef<const Counterpart *> counterparts,
                                        const Lines &lines, const std::set<uint32_t> &removed,
                                        uint32_t functionLine);

/// The place for a `-DAG` that matches an alias's line of the output, at `limit` or above.
uint32_t placeForAlias(const Counterpart &counterpart, const Lines &lines,
                       const std::set<uint32_t> &removed, uint32_t aliasLine, uint32_t limit);

} // namespace mlird::engine::lit
