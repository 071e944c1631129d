#include "engine/api/Tools.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace mlird::engine {

using llvm::StringRef;

std::optional<FoundTool> findTool(StringRef name, StringRef test) {
  if (name.contains('/'))
    return llvm::sys::fs::can_execute(name) ? std::optional(FoundTool{name.str()}) : std::nullopt;
  for (StringRef folder = test; !(folder = llvm::sys::path::parent_path(folder)).empty();)
    for (const char *build : {"/build/bin/", "/build/tools/", "/build/", "/bazel-bin/tools/"})
      if (std::string built = (folder + build + name).str(); llvm::sys::fs::can_execute(built))
        return FoundTool{built, folder.str()};
  for (const std::string &candidate :
       {name.str(), (name + "-" + llvm::Twine(LLVM_VERSION_MAJOR)).str()})
    if (llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(candidate))
      return FoundTool{*found};
  return std::nullopt;
}

} // namespace mlird::engine
