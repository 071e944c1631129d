#pragma once

#include "features/workspace/Subjects.h"

namespace mlird::features {

/// Whether it is an op of the workspace's own, written with its dialect or without.
bool canRenameOp(const Snapshot &snapshot, const NamedSubject &named);

struct OpRenaming {
  /// Each place's text is what is to stand there. The record comes first.
  index::Places edits;
  /// The strings of C++ and Python that have the old name, and stay.
  std::vector<std::string> left;
};

/// Across its record, the tests and their CHECK lines. `newName` may have the dialect or not.
Task<llvm::Expected<OpRenaming>> renameOp(std::shared_ptr<const project::Project> project,
                                          NamedSubject op, std::string newName,
                                          std::map<std::string, std::string> unsaved);

} // namespace mlird::features
