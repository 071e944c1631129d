#pragma once

#include "features/fixes/Fix.h"

namespace mlird::amdgpu {

std::vector<features::Fixer> lintFixers();

} // namespace mlird::amdgpu
