#pragma once

#include "features/steps/Dump.h"

namespace mlird::features {

/// One side of a step of a log, at the left margin and without locations.
struct SideText {
  std::string text;
  /// The lines that each unit takes, the outer ones first.
  std::vector<std::pair<const Unit *, Range>> lines;
};

/// Both sides have the aliases of the step's own dump. A side that the log lacks is empty.
SideText writeSide(const Snapshot &snapshot, const DumpStep &step, bool after);

/// The same for both, and the values of the other side are named as in the step's own dump.
std::pair<std::string, std::string> writeSides(const Snapshot &snapshot, const DumpStep &step);

/// With no alias at all.
std::string writeExpanded(const Snapshot &snapshot, const Unit &unit);

} // namespace mlird::features
