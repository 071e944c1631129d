#pragma once

#include "engine/compiler/Driver.h"

namespace mlird::engine::compiler {

/// Says which patterns a pass applies, and to which ops; or as many as it finds in two seconds.
/// `input` has its locations in `origin`.
std::vector<Remark> findAppliedPatterns(Driver &driver, const Flags &pass, StringRef input,
                                        const Text &origin);

} // namespace mlird::engine::compiler
