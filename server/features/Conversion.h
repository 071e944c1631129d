#pragma once

#include "features/Job.h"
#include "features/project/Project.h"

namespace mlird::features {

inline bool isBytecode(llvm::StringRef bytes) { return bytes.starts_with("ML\xEFR"); }

/// Converts between text and bytecode, with a project's dialects. `done` is called from the pool.
std::unique_ptr<Job> startConversion(worker::Pool &pool, const Project &project,
                                     engine::Convert request,
                                     std::function<void(engine::Converted)> done);

} // namespace mlird::features
