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
/// We do not know a build's options, so it gives the records with all of them on and with none.
TableGenFile readTableGen(const TableGenInput &input);

} // namespace mlird::schema
