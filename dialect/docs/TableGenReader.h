#pragma once

#include "dialect/docs/Entry.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace mlird::docs {

/// The entries of one `.td` file and of what it includes. TableGen exits on some errors and keeps
/// global state, so call this in a process that can be thrown away. `files` gets the paths that it
/// read.
llvm::Expected<std::vector<Entry>> readTableGen(llvm::StringRef path,
                                                llvm::ArrayRef<std::string> includeDirs,
                                                std::vector<std::string> &files);

} // namespace mlird::docs
