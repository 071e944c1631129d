#pragma once

#include "features/Outline.h"

namespace mlird::features {

/// The other end of some calls, and where in the caller they are. Any use of a function counts as
/// a call, so launches and addresses do.
struct Calls {
  Symbol other;
  std::vector<Range> places;
};

/// The symbol that is named at `offset`, or else the one around it.
std::optional<Symbol> callableAt(const Snapshot &snapshot, Offset offset);

std::vector<Calls> incomingCalls(const Snapshot &snapshot, Offset offset);
std::vector<Calls> outgoingCalls(const Snapshot &snapshot, Offset offset);

} // namespace mlird::features
