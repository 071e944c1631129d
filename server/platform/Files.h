#pragma once

#include "llvm/Support/Error.h"

namespace mlird::platform {

/// Writes one of mlird's own files in one step, so that no reader sees half of it.
llvm::Error writeOwnFile(llvm::StringRef path, llvm::StringRef text);

/// A change to a file of the user's.
struct FileChange {
  llvm::StringRef path;
  /// What the file held when it was read; nothing if it did not exist.
  std::optional<llvm::StringRef> before;
  llvm::StringRef after;
  /// A link is followed only to a file in this folder that has the link's extension.
  llvm::StringRef folder;
};

/// The only way in which a user's file is written. It writes in one step, keeps the owner and the
/// permissions, and refuses a file that has changed since it was read.
llvm::Error saveUserFile(const FileChange &change);

/// Whether `path` is `folder` or lies under it, once links and `..` are resolved in both.
bool isInside(llvm::StringRef path, llvm::StringRef folder);

/// The user id of a file's owner, following links; nothing if there is no such file.
std::optional<uint32_t> ownerOf(llvm::StringRef path);
uint32_t currentUser();

/// A name that no other process will choose.
std::string randomName();

/// Fills a closed standard input, output or error, whose number the next file or socket would get.
/// Writing to a closed output still fails.
void occupyStandardDescriptors();

} // namespace mlird::platform
