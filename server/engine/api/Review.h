#pragma once

#include "problem/Problem.h"

#include <map>

namespace mlird::engine {

struct Reviewed {
  /// For each part. A range only says where an op's name or an argument starts.
  std::vector<std::vector<Problem>> problems;
};

/// Looks for IR that verifies and is certainly wrong.
struct Review {
  static constexpr char name[] = "review";
  using Reply = Reviewed;

  /// Some functions of one chunk, with the aliases that they need and without the symbols.
  struct Part {
    std::string text;
    /// The size of each of the chunk's blobs, by its key.
    std::map<std::string, uint64_t> resourceBytes;
    /// Whether the printer was told to leave the blobs out.
    bool mayLackResources = false;
  };
  std::vector<Part> parts;
};

} // namespace mlird::engine
