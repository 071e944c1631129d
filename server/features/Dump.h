#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

struct DumpStep {
  std::string pass;
  Range marker;
  /// The dumped op as it was last seen, alone or inside another; empty if it never was.
  std::string before, after;
  uint32_t ops = 0;
};

std::vector<DumpStep> dumpSteps(const Snapshot &snapshot);

} // namespace mlird::features
