#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// Adds what the docs know of a problem, such as the syntax or the name that was meant. That can
/// show it to be a more particular problem, with another code and place.
void advise(const Snapshot &snapshot, Problem &problem);

} // namespace mlird::features
