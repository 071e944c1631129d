#include "project/BuildFolders.h"

#include "project/Builds.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <set>

namespace mlird::project {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;
using llvm::sys::path::filename, llvm::sys::path::parent_path;

/// A database has a line `includes: "a;b"` for each file.
void addIncludeFolders(const std::string &database, std::vector<std::string> &folders) {
  auto file = llvm::MemoryBuffer::getFile(database);
  for (StringRef line : llvm::split(file ? (*file)->getBuffer() : "", '\n'))
    if (line = line.trim(); line.consume_front("includes:"))
      for (StringRef folder : llvm::split(line.trim(" \""), ';'))
        if (!llvm::is_contained(folders, folder))
          folders.push_back(folder.str());
}

} // namespace

std::vector<std::string> databasePaths(const Configuration &configuration, StringRef root) {
  std::set<std::string> folders;
  if (!configuration.file.empty())
    root = parent_path(configuration.file);
  if (!root.empty()) {
    folders = {root.str(), root.str() + "/build"};
    for (const std::string &folder : foldersIn(root))
      if (filename(folder).contains("build")) {
        folders.insert(folder);
        // As in `build/cmake.linux-x86_64`.
        for (const std::string &inner : foldersIn(folder))
          if (fs::exists(inner + "/CMakeCache.txt"))
            folders.insert(inner);
      }
  }
  std::vector<std::string> built = configuration.settings.dialectPlugins;
  built.push_back(configuration.settings.optTool);
  for (StringRef file : built)
    for (int up = 0; up < 2 && !(file = parent_path(file)).empty(); ++up)
      folders.insert(file.str());
  std::vector<std::string> paths;
  for (const std::string &folder : folders)
    paths.push_back(folder + "/tablegen_compile_commands.yml");
  return paths;
}

std::string findOwnMlir(const Configuration &configuration, StringRef root) {
  std::vector<std::string> candidates = configuration.settings.tablegenIncludeDirs;
  for (const std::string &database : databasePaths(configuration, root))
    addIncludeFolders(database, candidates);
  candidates.push_back((root + "/mlir/include").str());
  for (const std::string &folder : foldersIn(root)) {
    candidates.push_back(folder + "/mlir/include");
    for (const std::string &inner : foldersIn(folder))
      candidates.push_back(inner + "/mlir/include");
  }
  auto found = llvm::find_if(candidates, [](const std::string &folder) {
    return fs::exists(folder + "/mlir/IR/OpBase.td");
  });
  return found == candidates.end() ? "" : StringRef(*found).rtrim('/').str();
}

} // namespace mlird::project
