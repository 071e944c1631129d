#pragma once

#include <string>

namespace mlird::engine {

/// An encoded request whose reply depends on nothing else, so that all documents can share it.
using Question = std::string;

} // namespace mlird::engine
