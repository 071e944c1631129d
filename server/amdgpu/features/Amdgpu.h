#pragma once

#include "dialect/amdgpu/Lanes.h"
#include "features/Addons.h"

// What a user sees of an op on an AMD chip.

namespace mlird::amdgpu {

struct ChipChoice {
  enum Origin : uint8_t { None, Target, Editor, Project };
  std::string target;
  Origin origin = None;
};

Task<ChipChoice> chipAt(const Revision &revision, Offset offset);

struct Lanes {
  const Item *op;
  LaneMap map;
};

/// For the op on the cursor's line. `waveSize` is 0 for that of its chip.
Task<std::optional<Lanes>> lanesAt(const Revision &revision, Offset offset, unsigned waveSize);

/// Adds the lints' fixes, lanes and instructions on hover, the shapes of matrix ops, and the
/// preview of assembly.
void addFeatures(features::Addons &addons);

/// Complains of a `chip` that LLVM does not have.
void checkChipSetting(project::Configuration &configuration);

} // namespace mlird::amdgpu
