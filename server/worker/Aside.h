#pragma once

#include "worker/Pool.h"

namespace mlird::worker {

/// Has a copy of the front process do work that reads much of its memory, so that the main loop
/// goes on, and may change that memory. Nothing if the copy died, hung, or could not be made.
Task<std::optional<std::string>> runAside(Pool &pool, std::function<std::string()> work);

} // namespace mlird::worker
