#pragma once

#include "engine/api/Messages.h"

namespace mlird::engine {

struct Comparison {
  /// From the worst to the best.
  enum Verdict : uint8_t { Differs, Unknown, Tested, Proved } verdict = Unknown;
  /// The input and both outcomes; the reason; the count of inputs; or what the proof covers.
  std::string detail;
  /// The proof leaves out the inputs on which a loop runs long.
  bool isBounded = false;
  /// `detail` states a condition of the proof, such as that bound.
  bool hasLimits = false;

  const char *word() const { return std::array{"differs", "unknown", "tested", "proved"}[verdict]; }
};

/// Asks whether the focus of `after` does only what that of `before` allows. No native code runs.
struct CompareFunctions {
  static constexpr char name[] = "compareFunctions";
  using Reply = Comparison;

  Piece before, after;
  uint32_t seconds = 0;
};

} // namespace mlird::engine
