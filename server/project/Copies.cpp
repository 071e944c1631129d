#include "project/Copies.h"

#include "llvm/Support/Path.h"

namespace mlird::project {
namespace {

using llvm::StringRef;
namespace path = llvm::sys::path;

std::set<std::string> homesOf(const engine::Survey &survey, StringRef dialect) {
  std::set<std::string> homes;
  for (const engine::Survey::File &file : survey.files)
    if (file.dialect == dialect && !file.home.empty())
      homes.insert(file.home);
  return homes;
}

ptrdiff_t sharedFolders(StringRef first, StringRef second) {
  auto start = path::begin(first);
  return std::distance(
      start, std::mismatch(start, path::end(first), path::begin(second), path::end(second)).first);
}

} // namespace

std::set<std::string> territoriesOf(const engine::Survey &survey, StringRef dialect) {
  std::set<std::string> homes = homesOf(survey, dialect), territories;
  if (homes.size() < 2)
    return territories;
  for (StringRef home : homes) {
    auto holdsAnother = [&](StringRef folder) {
      return llvm::any_of(homes, [&](StringRef other) {
        return other != home && other.starts_with((folder.rtrim('/') + "/").str());
      });
    };
    StringRef folder = path::parent_path(home);
    while (!holdsAnother(path::parent_path(folder)))
      folder = path::parent_path(folder);
    territories.insert(folder.str());
  }
  return territories;
}

std::vector<engine::Survey::File> nearestCopy(const engine::Survey &survey, StringRef dialect,
                                              StringRef folder) {
  std::set<std::string> homes = homesOf(survey, dialect);
  // Of two that are as near, the less deep is likelier to be the project's own.
  auto nearest = std::ranges::max_element(homes, {}, [&](StringRef home) {
    return std::pair(sharedFolders(home, folder), -static_cast<ptrdiff_t>(home.count('/')));
  });
  std::vector<engine::Survey::File> files;
  for (const engine::Survey::File &file : survey.files)
    if (file.dialect == dialect && (file.home.empty() || file.home == *nearest))
      files.push_back(file);
  return files;
}

} // namespace mlird::project
