#pragma once

#include "dialect/amdgpu/Compiler.h"

namespace mlird::amdgpu {

/// Finds out by compiling: the op on its chip, on the others if it fails, and the shapes in turn.
Answer answer(Compiler &compiler, const Question &question);

/// Only the `failure` of that answer, which is quicker.
std::string failureOf(Compiler &compiler, const Question &question);

} // namespace mlird::amdgpu
