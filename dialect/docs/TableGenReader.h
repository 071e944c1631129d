#pragma once

#include "dialect/docs/Entry.h"
#include "llvm/ADT/ArrayRef.h"

namespace mlird::docs {

/// Starts the key of a pass's record. Only a pass that is registered can be run, and has a `-` key.
inline constexpr llvm::StringLiteral passRecordPrefix = "~-";

struct TableGenFile {
  /// None if it cannot be read at all.
  std::vector<Entry> entries;
  /// The files that were read.
  std::vector<std::string> files;
  /// The first error, with its place; or empty.
  std::string error;
  /// An `include` names a file that is not there.
  bool lacksFile = false;
};

/// Reads a `.td` file and what it includes. Up to `maxLosses` statements that have errors, as for
/// a class that only a newer MLIR has, are left out. TableGen exits on some errors, so this belongs
/// in a throw-away process.
TableGenFile readTableGen(llvm::StringRef path, llvm::ArrayRef<std::string> includeDirs,
                          unsigned maxLosses = 0);

} // namespace mlird::docs
