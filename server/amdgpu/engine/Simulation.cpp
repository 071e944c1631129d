// The lane model, for a workgroup that is run on the host.

#include "amdgpu/engine/Engine.h"
#include "dialect/amdgpu/LaneOps.h"
#include "mlir/IR/Value.h"

namespace mlird::amdgpu {

std::vector<int> laneSourcesOf(mlir::Operation &op, unsigned waveSize, unsigned activeLanes,
                               std::array<int64_t, 2> numbers) {
  size_t asked = 0;
  std::optional<LaneMap> map =
      lanesOf(op, waveSize, [&](mlir::Value) { return numbers.at(asked++); });
  std::vector<int> sources;
  for (Lane lane : map ? map->lanes : std::vector<Lane>()) {
    if (lane.source >= activeLanes)
      lane = {std::nullopt, fromInactiveLane(op)};
    sources.push_back(lane.source                         ? static_cast<int>(*lane.source)
                      : lane.otherwise == Otherwise::Old  ? engine::OldValue
                      : lane.otherwise == Otherwise::Zero ? engine::Zero
                                                          : engine::Undefined);
  }
  return sources;
}

} // namespace mlird::amdgpu
