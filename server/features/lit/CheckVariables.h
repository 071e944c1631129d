#pragma once

#include "features/Navigation.h"

namespace mlird::features {

/// The definition and the uses of the FileCheck variable at `offset`, the definition first.
std::vector<Reference> findCheckReferences(const Snapshot &snapshot, Offset offset);

llvm::Expected<std::vector<Edit>> renameCheckVariable(const Snapshot &snapshot, Offset offset,
                                                      StringRef newName);

} // namespace mlird::features
