#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// Directives that FileCheck would reject, or pass over as comments, and undefined variables.
std::vector<Problem> findCheckProblems(const Snapshot &snapshot);

} // namespace mlird::features
