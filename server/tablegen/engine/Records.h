#pragma once

#include "dialect/schema/TableGenParser.h"
#include "tablegen/api/Messages.h"
#include "llvm/ADT/ArrayRef.h"

// What LLVM's records say of a file that it has parsed.

namespace mlird::tablegen {

/// In the order of their names.
std::vector<Entity> listEntities(llvm::SourceMgr &sources, const llvm::RecordKeeper &records);
Description describe(llvm::SourceMgr &sources, const llvm::RecordKeeper &records,
                     llvm::ArrayRef<std::string> names);

/// The flags of one run of `mlir-tblgen`.
using Job = std::vector<std::string>;
/// Those with which a build would turn the records of one file into C++.
std::vector<Job> findJobs(llvm::SourceMgr &sources, const llvm::RecordKeeper &records,
                          llvm::StringRef path);

} // namespace mlird::tablegen
