#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace mlird::index {

/// Globs as a `.gitignore` has them. The last that matches decides.
class IgnoreRules {
public:
  /// One line of the file in `folder`.
  void add(llvm::StringRef folder, llvm::StringRef line);
  /// It does not look at the folders above the path.
  bool ignores(llvm::StringRef path, bool isFolder) const;

  size_t size() const { return rules.size(); }
  void truncate(size_t count) { rules.resize(count); }

private:
  struct Rule {
    std::string folder;
    /// The parts between its slashes. One that may start anywhere starts with `**`.
    std::vector<std::string> parts;
    bool isNegated = false, isForFolders = false;
  };
  std::vector<Rule> rules;
};

} // namespace mlird::index
