#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace mlird::project {

/// The folder that a user works in. Trust is given to a root, and reaches nothing above it.
struct Root {
  /// The outermost of the editor's folders that holds the file. With no such folder, it is the
  /// file's own project, and is `isForeign` if the editor has other folders.
  static Root inEditor(llvm::StringRef file, llvm::ArrayRef<std::string> folders);
  /// The file's repository. With none, it is the outermost of the file's folder, those of the
  /// nearest settings and lit suite, and `currentFolder` if the file is in that.
  static Root ofProject(llvm::StringRef file, llvm::StringRef currentFolder = "");

  bool holds(llvm::StringRef path) const;
  /// The users whose files may run: this user, the root's owner, and the system's administrator.
  std::vector<uint32_t> owners() const;
  bool isOwn(llvm::StringRef path) const;

  /// Empty for a text that is in no folder.
  std::string folder;
  uint32_t owner = 0;
  /// The editor's trust does not reach it.
  bool isForeign = false;

  auto operator<=>(const Root &) const = default;
};

/// The nearest folder above a file that is a repository; or empty.
std::string findRepository(llvm::StringRef path);

} // namespace mlird::project
