#pragma once

#include "dialect/schema/Index.h"
#include "engine/compiler/Driver.h"

namespace mlird::engine::compiler {

/// Searches for the compiler's passes that leave only what the engine knows, by trying them. With
/// no such passes it gives those that get furthest. `input` may have several chunks.
std::string findDescent(Driver &driver, const Transform &request, StringRef input,
                        const schema::Index &schema);

} // namespace mlird::engine::compiler
