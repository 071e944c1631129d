#pragma once

#include "document/Snapshot.h"
#include "syntax/lit/RunLines.h"

namespace mlird::features {

/// What a preview takes to run the passes of a RUN line; empty if it has none. It is a pipeline or,
/// where only the project's tool can tell its passes from its other flags, those flags.
std::string passesOf(const Snapshot &snapshot, const syntax::RunLine &line);

/// False if only the project's tool has one of the passes, and that tool is not in use.
bool mayRunPasses(const Snapshot &snapshot, StringRef pipeline);

} // namespace mlird::features
