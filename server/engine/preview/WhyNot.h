#pragma once

#include "engine/Environment.h"
#include "engine/api/WhyNot.h"

namespace mlird::engine {

Simplifications findSimplifications(const Environment &environment, const WhyNot &request);

} // namespace mlird::engine
