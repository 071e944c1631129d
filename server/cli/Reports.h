#pragma once

#include "problem/Problem.h"
#include "text/Text.h"
#include "llvm/Support/raw_ostream.h"

namespace mlird::cli {

enum class ReportFormat : uint8_t { Text, Json, Sarif };

/// A place as a report gives it: counted from 1, in characters.
struct Location {
  Position begin, end;
  /// The source line and a caret under the place.
  std::string excerpt;
};

/// A problem that no longer needs its text.
struct Row {
  std::string file;
  Problem problem;
  Location location;
  std::vector<Location> notes;
};

Row makeRow(StringRef file, const Text &text, const Problem &problem);

void printReport(ArrayRef<Row> rows, ReportFormat format, StringRef version,
                 llvm::raw_ostream &out);

} // namespace mlird::cli
