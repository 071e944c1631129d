#pragma once

#include <string>

namespace mlird {

/// Empty unless it is a `file:` URI.
std::string pathOfUri(const std::string &uri);
/// The same for any scheme, such as `git:`, that names a file by its path.
std::string pathInUri(const std::string &uri);
std::string uriOfPath(const std::string &path);

} // namespace mlird
