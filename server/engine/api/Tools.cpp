#include "engine/api/Tools.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace mlird::engine {

using llvm::StringRef;

static std::vector<std::string> buildFoldersIn(const std::string &top) {
  std::vector<std::string> folders;
  for (const char *build :
       {"/build/bin", "/build/tools", "/build", "/bazel-bin/tools", "/bazel-bin"})
    folders.push_back(top + build);
  // One for each configuration, such as `build/cmake.linux-x86_64-cpython-3.12`.
  size_t fixed = folders.size();
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(top + "/build", error), end; !error && entry != end;
       entry.increment(error))
    folders.push_back(entry->path() + "/bin");
  std::sort(folders.begin() + fixed, folders.end());
  return folders;
}

std::vector<std::string> findToolFolders(StringRef test) {
  std::vector<std::string> found;
  for (StringRef folder = test; !(folder = llvm::sys::path::parent_path(folder)).empty();)
    for (const std::string &build : buildFoldersIn(folder.str()))
      if (llvm::sys::fs::is_directory(build))
        found.push_back(build);
  return found;
}

std::optional<FoundTool> findTool(StringRef name, StringRef test) {
  if (name.contains('/'))
    return llvm::sys::fs::can_execute(name) ? std::optional(FoundTool{name.str()}) : std::nullopt;
  for (StringRef folder = test; !(folder = llvm::sys::path::parent_path(folder)).empty();)
    for (const std::string &build : buildFoldersIn(folder.str()))
      if (std::string built = (build + "/" + name).str(); llvm::sys::fs::can_execute(built))
        return FoundTool{built, folder.str()};
  for (const std::string &candidate :
       {name.str(), (name + "-" + llvm::Twine(LLVM_VERSION_MAJOR)).str()})
    if (llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(candidate))
      return FoundTool{*found};
  return std::nullopt;
}

} // namespace mlird::engine
