#pragma once

#include <string>
#include <vector>

namespace mlird::engine {

/// What a project's build would tell lit.
struct LitSettings {
  std::vector<std::pair<std::string, std::string>> substitutions;
  std::vector<std::string> toolFolders, features;
  std::string fileCheckOptions;

  bool operator==(const LitSettings &) const = default;
};

} // namespace mlird::engine
