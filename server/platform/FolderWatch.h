#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlird::platform {

/// Tells whether anything has changed directly in some folders.
class FolderWatch {
public:
  FolderWatch();
  FolderWatch(const FolderWatch &) = delete;
  ~FolderWatch();

  void add(const std::string &folder);
  /// Whether a folder, or a file whose name `matters`, has changed since the last call. It is
  /// always true if the system could not watch them all.
  bool takeChange(llvm::function_ref<bool(llvm::StringRef name)> matters);

private:
  int descriptor;
  bool isBlind = false;
};

} // namespace mlird::platform
