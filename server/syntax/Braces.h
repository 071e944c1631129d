#pragma once

#include "syntax/Names.h"
#include "text/Text.h"

namespace mlird::syntax {

/// Where a chunk's braces do not balance, the places that its functions and its indentation blame.
struct Repair {
  enum Kind : uint8_t {
    /// This `{` has no `}`.
    Unclosed,
    /// Goes with an `Unclosed` whose line is less indented than the ops around it. It holds none of
    /// them.
    Outdented,
    /// This `}` has no `{`.
    Stray,
    /// The op on the line that starts here lost the `{` of its region.
    Unopened,
  };
  Offset offset;
  Kind kind;
  auto operator<=>(const Repair &) const = default;
};

/// The repairs for a chunk, in order. There are none if its braces balance, however it is indented.
std::vector<Repair> findRepairs(const Text &text, Range chunk, Names &names);

/// The braces of whole lines, less the pairs that match. If an edit keeps this, it keeps a balance.
std::string unmatchedBraces(const Text &text, Range lines);

} // namespace mlird::syntax
