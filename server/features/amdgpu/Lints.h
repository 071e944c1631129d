#pragma once

#include "features/Document.h"

namespace mlird::features {

/// Moves a lint of an `amdgpu` op from its name to the attribute that it is about.
void placeLint(const Document &document, const Item &op, Problem &problem);

} // namespace mlird::features
