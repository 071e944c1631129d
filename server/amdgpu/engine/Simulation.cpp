// The lane model, for a workgroup that is run on the host.

#include "amdgpu/engine/Engine.h"
#include "dialect/amdgpu/LaneOps.h"
#include "dialect/amdgpu/Targets.h"
#include "mlir/IR/Value.h"

namespace mlird::amdgpu {

unsigned waveSizeAt(mlir::Operation &op, llvm::StringRef chip) {
  std::vector<std::string> targets = targetsOf(op);
  return waveSizeOf(targets.empty() ? chip : targets.front());
}

std::vector<int> laneSourcesOf(mlir::Operation &op, unsigned waveSize,
                               std::array<int64_t, 2> numbers) {
  size_t asked = 0;
  std::optional<LaneMap> map =
      lanesOf(op, waveSize, [&](mlir::Value) { return numbers.at(asked++); });
  std::vector<int> sources;
  for (const Lane &lane : map ? map->lanes : std::vector<Lane>())
    sources.push_back(lane.source                         ? static_cast<int>(*lane.source)
                      : lane.otherwise == Otherwise::Old  ? engine::OldValue
                      : lane.otherwise == Otherwise::Zero ? engine::Zero
                                                          : engine::Undefined);
  return sources;
}

} // namespace mlird::amdgpu
