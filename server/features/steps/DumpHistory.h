#pragma once

#include "features/steps/Dump.h"
#include "features/steps/History.h"

namespace mlird::features {

/// For the op on a line of a step's text.
std::optional<History> historyInDump(const Snapshot &snapshot, ArrayRef<DumpStep> steps,
                                     StepPlace place);

/// Where an offset of the log is in the text of a step; nothing outside the dumped ops.
std::optional<StepPlace> placeInSteps(const Snapshot &snapshot, ArrayRef<DumpStep> steps,
                                      Offset offset);

} // namespace mlird::features
