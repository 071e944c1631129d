#pragma once

#include "dialect/docs/Entry.h"

namespace mlird::docs {

/// Joins the entries that share a key. Each `.td` file knows only some of a dialect's enums.
std::vector<Entry> mergeEntries(std::vector<Entry> entries);

/// Adds to what TableGen says what only the running library knows. What that lacks is `Foreign`.
std::vector<Entry> matchWithRegistered(std::vector<Entry> documented,
                                       std::vector<Entry> registered);

} // namespace mlird::docs
