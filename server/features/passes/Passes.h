#pragma once

#include "project/Project.h"

namespace mlird::features {

/// An index that has each pass that a preview can run. A compiler, which may be none, is asked for
/// its own.
Task<llvm::Expected<std::shared_ptr<const schema::Index>>>
listPasses(worker::Pool &pool, std::shared_ptr<const project::Project> project,
           engine::Compiler compiler);

/// The same; but with no compiler that lists its own, also those that the workspace declares.
Task<llvm::Expected<std::shared_ptr<const schema::Index>>>
listKnownPasses(worker::Pool &pool, std::shared_ptr<const project::Project> project,
                engine::Compiler compiler);

/// Markdown. `option` may be null.
std::string describePass(const schema::Pass &pass, const schema::Field *option = nullptr);

} // namespace mlird::features
