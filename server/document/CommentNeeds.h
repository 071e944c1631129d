#pragma once

#include "document/Snapshot.h"

namespace mlird {

/// What a text's RUN and CHECK lines name, and its project has not read: dialects, and
/// `engine::Survey::passes`.
std::vector<std::string> findNeedsOfComments(const Snapshot &snapshot);

} // namespace mlird
