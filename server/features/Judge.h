#pragma once

#include "document/Document.h"

namespace mlird::features {

/// Who judges a text, so that one with no errors never looks more verified than it is.
struct Judge {
  /// Such as `MLIR 22`, `MLIR 22 + .td` or `fir-opt`.
  std::string label;
  /// Sentences on what is checked, and what is not.
  std::string detail;
  enum Reach : uint8_t {
    /// Every op meets its real verifier.
    Full,
    Partial,
    /// The compiler has not answered yet.
    Pending,
  } reach = Full;
};

/// For a document that is settled.
Judge judgeOf(const Document &document);

} // namespace mlird::features
