#pragma once

#include "dialect/docs/Entry.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace mlird::docs {

/// The entries of one `.td` file and of what it includes. TableGen exits on some errors and keeps
/// global state, so call this in a process that can be thrown away.
llvm::Expected<std::vector<Entry>> readTableGen(llvm::StringRef path,
                                                llvm::ArrayRef<std::string> includeDirs);

/// Joins the entries that share a key. Each file knows only some of a dialect's enums.
std::vector<Entry> mergeEntries(std::vector<Entry> entries);

} // namespace mlird::docs
