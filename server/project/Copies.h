#pragma once

#include "engine/api/Messages.h"

#include <set>

// A tree may hold several copies of a dialect, or several dialects of one name. A file gets the
// nearest.

namespace mlird::project {

/// For each copy of a dialect, the largest folder that holds no other. None if there is one copy.
std::set<std::string> territoriesOf(const engine::Survey &survey, llvm::StringRef dialect);

/// The files to read for the copy of a dialect that is nearest to a folder.
std::vector<engine::Survey::File> nearestCopy(const engine::Survey &survey, llvm::StringRef dialect,
                                              llvm::StringRef folder);

} // namespace mlird::project
