#pragma once

#include "project/Project.h"

namespace mlird::features {

/// An index that has a `-` key for each pass that a preview can run. A project's tool is asked for
/// its own.
Task<llvm::Expected<std::shared_ptr<const docs::Index>>>
listPasses(worker::Pool &pool, std::shared_ptr<const project::Project> project);

/// Markdown. `option` may be null.
std::string describePass(const docs::Entry &pass, const docs::Field *option = nullptr);

} // namespace mlird::features
