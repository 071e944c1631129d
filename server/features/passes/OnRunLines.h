#pragma once

#include "features/Hover.h"
#include "features/completion/Completion.h"
#include "features/passes/Mentions.h"

// The passes and options that RUN lines name.

namespace mlird::features {

std::optional<Mention> mentionAt(const Snapshot &snapshot, Offset offset);

/// Only what is surely a mistake: a project has passes, and versions of passes, that we do not.
std::vector<Problem> findPassProblems(const Snapshot &snapshot);

/// Each gives nothing unless a pass or an option is at the offset.
Task<std::optional<Hover>> hoverOverPass(const Revision &revision, Offset offset);
Task<std::optional<Completions>> completePass(const Revision &revision, Offset offset);

} // namespace mlird::features
