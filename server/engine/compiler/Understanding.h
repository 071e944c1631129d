#pragma once

#include "engine/api/Judging.h"
#include "engine/compiler/Complaints.h"

namespace mlird::engine::compiler {

/// Reads IR that a compiler has printed in the generic form, with locations. The result has the
/// offsets of its input, in order.
std::vector<Understood> understand(StringRef printed, const Text &input);

} // namespace mlird::engine::compiler
