#pragma once

#include "text/Text.h"

namespace mlird {

/// A run of items in an old list, and the run that replaces it in a new list.
struct Hunk {
  Range before;
  Range after;
};

/// The differences between two lists, in order. They are minimal unless there are thousands.
std::vector<Hunk> diff(ArrayRef<StringRef> before, ArrayRef<StringRef> after);

/// The lines of `text`, each with its line break.
std::vector<StringRef> splitLines(StringRef text);

/// The differences between two texts as `diff -u` writes them; empty if there are none.
std::string unifiedDiff(StringRef before, StringRef after, StringRef beforeName,
                        StringRef afterName);

} // namespace mlird
