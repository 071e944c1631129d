#pragma once

#include "features/Completion.h"

// What a user sees of an op on an AMD chip.

namespace mlird::features {

struct ChipChoice {
  enum Origin : uint8_t { None, Target, Editor, Project };
  std::string target;
  Origin origin = None;
};

ChipChoice chipAt(Document &document, Offset offset);

struct Lanes {
  const Item *op;
  amdgpu::LaneMap map;
};

/// For the op on the cursor's line. `waveSize` is 0 for that of its chip.
std::optional<Lanes> lanesAt(Document &document, Offset offset, unsigned waveSize);

/// Markdown on an op's lanes and instructions; empty if it has neither.
std::string describeOnChip(Document &document, const Item &op);

/// The shapes that the chip has, if the cursor is where a matrix op takes one.
std::optional<Completions> completeShape(Document &document, Offset offset);

} // namespace mlird::features
