#include "amdgpu/engine/Engine.h"
#include "dialect/amdgpu/LaneOps.h"
#include "dialect/amdgpu/Targets.h"
#include "engine/analysis/inspect/Constants.h"

namespace mlird::amdgpu {

using engine::nodeOf;

OpFacts inspectOp(engine::ChunkState &state, const InspectOp &request) {
  const syntax::Item *item = state.tree.itemAt(request.offset), *built = item;
  if (!item)
    return {};
  while (!nodeOf(*built) || nodeOf(*built)->ops.empty())
    built = built->parent();
  mlir::Operation &op = *nodeOf(*built)->ops.front();
  OpFacts facts{targetsOf(op)};
  if (built != item || !nodeOf(*item)->isSound())
    return facts;
  if (isAmdgpuOp(op.getName().getStringRef()))
    facts.probe = probeFor(op);
  engine::Constants constants;
  auto constantOf = [&](mlir::Value value) -> std::optional<int64_t> {
    mlir::Attribute constant =
        nodeOf(value.getLoc()) ? constants.valueOf(value, *state.context) : nullptr;
    auto integer = llvm::dyn_cast_if_present<mlir::IntegerAttr>(constant);
    return integer ? integer.getValue().trySExtValue() : std::nullopt;
  };
  unsigned waveSize =
      request.waveSize ? request.waveSize : waveSizeAt(op, state.context->environment.chip);
  facts.lanes = lanesOf(op, waveSize, constantOf);
  return facts;
}

} // namespace mlird::amdgpu
