#pragma once

#include "project/Project.h"

namespace mlird::features {

inline bool isBytecode(llvm::StringRef bytes) { return bytes.starts_with("ML\xEFR"); }

/// Converts between text and bytecode, with a project's dialects.
Task<engine::Converted> convert(worker::Pool &pool, std::shared_ptr<const project::Project> project,
                                engine::Convert request);

} // namespace mlird::features
