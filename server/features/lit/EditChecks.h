#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// The function around `range`, if a RUN line that may be able to run checks the test.
const Item *functionToCheck(const Snapshot &snapshot, Range range);
/// Whether `range` touches a directive that FileCheck reads, and that could be updated.
bool touchesDirective(const Snapshot &snapshot, Range range);

struct ChecksRequest {
  enum Kind : uint8_t {
    /// Replaces the directives of the function around the range.
    Write,
    /// Mends the failing directives that touch the range.
    Update,
  } kind;
  Range range;
  /// For lit, which needs the user's trust. With none, the engine stands in for `mlir-opt`.
  std::string scratchFolder;
};

struct ChecksEdit {
  std::vector<Edit> edits;
  uint32_t updated = 0;
  /// The directives that still fail, and why they were left.
  std::vector<Problem> left;
};

/// Every RUN line is run on the result. If one fails that passed, there is no edit.
Task<llvm::Expected<ChecksEdit>>
editChecks(worker::Pool &pool, std::shared_ptr<const Snapshot> snapshot, ChecksRequest request);

} // namespace mlird::features
