#include "project/Root.h"

#include "platform/Files.h"
#include "project/Configuration.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mlird::project {

using llvm::StringRef;

namespace {

using llvm::sys::path::parent_path;

/// The nearest folder above a file that has one of `names` of the root's own; or empty.
StringRef findFolderWith(const Root &root, StringRef path, llvm::ArrayRef<StringRef> names) {
  while (!(path = parent_path(path)).empty())
    for (StringRef name : names)
      if (root.isOwn((path + "/" + name).str()))
        return path;
  return "";
}

} // namespace

Root Root::inEditor(StringRef file, llvm::ArrayRef<std::string> folders) {
  std::optional<Root> outermost;
  for (const std::string &folder : folders)
    if (Root root{folder, platform::ownerOf(folder).value_or(0)};
        root.holds(file) && (!outermost || root.holds(outermost->folder)))
      outermost = root;
  if (outermost)
    return *outermost;
  Root root = ofProject(file);
  root.isForeign = !folders.empty() && !file.empty();
  return root;
}

Root Root::ofProject(StringRef file, StringRef currentFolder) {
  Root root{parent_path(file).str()};
  root.owner = platform::ownerOf(file).value_or(0);
  if (StringRef repository = findFolderWith(root, file, {".git"}); !repository.empty()) {
    root.folder = repository;
    return root;
  }
  for (StringRef folder :
       {findFolderWith(root, file, {settingsFileName}),
        findFolderWith(root, file, {"lit.cfg.py", "lit.cfg", "lit.site.cfg.py", "lit.site.cfg"}),
        currentFolder})
    if (Root{folder.str()}.holds(root.folder))
      root.folder = folder;
  return root;
}

bool Root::holds(StringRef path) const {
  if (folder.empty() || path.empty())
    return false;
  // A link in the root, such as `bazel-bin`, is a part of it wherever it leads.
  bool isSpelledInside = path.starts_with(folder + "/") && !path.contains("/../");
  return isSpelledInside || platform::isInside(path, folder);
}

std::vector<uint32_t> Root::owners() const { return {platform::currentUser(), owner, 0}; }

bool Root::isOwn(StringRef path) const {
  std::optional<uint32_t> found = platform::ownerOf(path);
  return found && llvm::is_contained(owners(), *found);
}

std::string findRepository(StringRef path) {
  while (!(path = parent_path(path)).empty())
    if (llvm::sys::fs::exists(path + "/.git"))
      return path.str();
  return "";
}

} // namespace mlird::project
