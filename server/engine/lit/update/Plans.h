#pragma once

#include "engine/lit/update/Naming.h"

namespace mlird::engine::lit {

/// What becomes of one directive.
struct Fate {
  enum Kind : uint8_t {
    Stays,
    /// It still matches, but above or below the matches of its neighbours.
    Moves,
    Changes,
    /// What it checked is gone.
    Goes,
  } kind = Stays;
  /// Where it matches in the output. A `-NOT`, and one that goes, match nowhere.
  std::optional<Range> range;
  /// Of one that changes: its new pattern, and how often a `-COUNT` now matches.
  std::string pattern;
  unsigned count = 0;
  /// See `Refitted`.
  std::vector<std::string> uncaptured;
};

/// The fate of each of a section's directives.
using Plan = std::vector<Fate>;

/// Aligns all of a section's directives with the output at once, and offers the plans that change
/// least first, until `accept` takes one. The section's matches start at `begin`, where `variables`
/// are defined. False if none is taken.
bool findPlan(const CheckedOutput &output, const Section &section, const Naming &naming,
              Offset begin, const Variables &variables,
              llvm::function_ref<bool(const Plan &)> accept);

} // namespace mlird::engine::lit
