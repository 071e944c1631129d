#include "engine/api/IrFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mlird::engine {

namespace fs = llvm::sys::fs;

/// What is no folder, or cannot be listed, is added itself: reading it says what is wrong.
static void addFilesUnder(const std::string &path, bool withBytecode,
                          std::vector<std::string> &files) {
  std::error_code error;
  for (fs::directory_iterator entry(path, error, /*follow_symlinks=*/false), end;
       !error && entry != end; entry.increment(error)) {
    std::string name = llvm::sys::path::remove_leading_dotslash(entry->path()).str();
    if (llvm::sys::path::filename(name).starts_with("."))
      continue;
    if (fs::file_type type = entry->type() == fs::file_type::type_unknown
                                 ? fs::get_file_type(name, /*Follow=*/false)
                                 : entry->type();
        type == fs::file_type::directory_file)
      addFilesUnder(name, withBytecode, files);
    else if (llvm::is_contained({".mlir", ".ttir", ".ttgir", withBytecode ? ".mlirbc" : ".mlir"},
                                llvm::sys::path::extension(name)) &&
             (fs::is_regular_file(name) || !fs::exists(name)))
      files.push_back(name);
  }
  if (error)
    files.push_back(path);
}

std::vector<std::string> expandPaths(ArrayRef<std::string> paths, bool withBytecode) {
  std::vector<std::string> files;
  for (const std::string &path : paths) {
    size_t first = files.size();
    if (path == "-")
      files.push_back(path);
    else
      addFilesUnder(path, withBytecode, files);
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

} // namespace mlird::engine
