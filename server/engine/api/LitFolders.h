#pragma once

#include "text/Text.h"

// What lit's configuration files say about a folder. They are Python, and are read but never run.

namespace mlird::engine {

/// The suffixes of tests that the configuration in this very folder names.
std::vector<std::string> litSuffixesIn(StringRef folder);

/// Whether a file lies in a suite that, on any machine, excludes it or marks its folder as
/// unsupported. The path is absolute.
bool isSkippedByLit(StringRef path);

} // namespace mlird::engine
