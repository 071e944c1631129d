#pragma once

#include "dialect/schema/Records.h"
#include "llvm/ADT/ArrayRef.h"

namespace mlird::schema {

struct TableGenFile {
  /// None if it cannot be read at all.
  Records records;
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

} // namespace mlird::schema
