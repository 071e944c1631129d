#pragma once

#include "dialect/schema/Records.h"
#include "dialect/schema/TableGenParser.h"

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

/// Reads a `.td` file and what it includes, but for the statements that `parseTableGen` leaves out.
TableGenFile readTableGen(const TableGenInput &input);
Records readRecords(llvm::SourceMgr &sources, const llvm::RecordKeeper &records);

} // namespace mlird::schema
