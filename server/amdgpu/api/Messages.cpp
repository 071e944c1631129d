#include "amdgpu/api/Messages.h"

#include "worker/MessageFormat.h"

namespace mlird::amdgpu {
MLIRD_FIELDS(Question, target, probe, shapesOf)
MLIRD_FIELDS(Shape, size, attributes, types, elements)
MLIRD_FIELDS(Answer, failure, instructions, supporters, shapes)
MLIRD_FIELDS(Lane, source, otherwise)
MLIRD_FIELDS(LaneMap, lanes, summary, group)
MLIRD_FIELDS(OpFacts, targets, probe, lanes)
MLIRD_FIELDS(InspectOp, offset, waveSize)
MLIRD_FIELDS(AskCompiler, question)
} // namespace mlird::amdgpu

MLIRD_MESSAGE(amdgpu::InspectOp)
MLIRD_MESSAGE(amdgpu::OpFacts)
MLIRD_MESSAGE(amdgpu::AskCompiler)
MLIRD_MESSAGE(amdgpu::Answer)
