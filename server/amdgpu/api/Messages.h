#pragma once

#include "dialect/amdgpu/Chips.h"
#include "dialect/amdgpu/Lanes.h"
#include "text/Range.h"
#include "worker/Message.h"

namespace mlird::amdgpu {

struct OpFacts {
  /// Those of the `#rocdl.target` around it.
  std::vector<std::string> targets;
  /// For a valid `amdgpu` op; see `Question`.
  std::string probe;
  std::optional<LaneMap> lanes;
};

/// Asks a document's worker about the op at an offset.
struct InspectOp {
  static constexpr char name[] = "amdgpu/inspectOp";
  using Reply = OpFacts;

  Offset offset = 0;
  /// 0 for that of its chip.
  unsigned waveSize = 0;
};

/// It runs the compiler, so it is for a throw-away process.
struct AskCompiler {
  static constexpr char name[] = "amdgpu/askCompiler";
  using Reply = Answer;

  Question question;
};

} // namespace mlird::amdgpu
