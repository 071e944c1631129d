#pragma once

#include "document/Revision.h"
#include "engine/api/WhyNot.h"

namespace mlird::features {

/// Whether it is an op in a function, and neither a constant nor a terminator.
bool mayBeSimplified(const Snapshot &snapshot, const Item &op);

/// For the op at an offset.
Task<llvm::Expected<engine::Simplifications>> findSimplifications(const Revision &revision,
                                                                  Offset offset);
/// In a sentence or two.
std::string summarize(const engine::Simplifications &found);

} // namespace mlird::features
