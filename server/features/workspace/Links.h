#pragma once

#include "features/workspace/Subjects.h"

namespace mlird::features {

/// A line of Markdown for a hover, as in "verifier, folder, 4 patterns, 157 tests", with links to
/// the first of each. It is empty for what the workspace does not define, or while the index is
/// being built.
Task<std::string> linksOf(std::shared_ptr<const project::Project> project, NamedSubject named);

/// The question that finds the C++ behind a compiler's complaint, or behind the `expected-` comment
/// at an offset.
index::FindEmitter emitterOf(const Snapshot &snapshot, const Problem &complaint);
std::optional<index::FindEmitter> expectedEmitterAt(const Snapshot &snapshot, Offset offset);

} // namespace mlird::features
