#pragma once

#include <string>

namespace mlird::platform {

/// Writes a line to the log. It is null unless `--log=verbose` is given.
inline void (*logVerbosely)(const std::string &line) = nullptr;

} // namespace mlird::platform
