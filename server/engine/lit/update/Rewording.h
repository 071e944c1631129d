#pragma once

#include "engine/lit/update/Plans.h"

namespace mlird::engine::lit {

struct Rewording {
  /// The text that takes the place of each line of the test that changes: none, one or several
  /// lines.
  std::map<uint32_t, std::string> lines;
  /// How many directives have changed, moved, come or gone.
  uint32_t count = 0;
};

/// Writes a plan out, with the new directives that it needs: those that close the gaps in a chain
/// of
/// `-NEXT`, capture a value, or forbid what has gone. Nothing if a value cannot be captured.
std::optional<Rewording> reword(const CheckedOutput &output, const Lines &lines,
                                const Section &section, const Naming &naming, Offset begin,
                                Variables variables, const Plan &plan);

} // namespace mlird::engine::lit
