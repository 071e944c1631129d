#pragma once

#include "problem/Problem.h"

namespace mlird::features {

/// As many problems as an editor can show on each key, and one that counts the rest. The gravest
/// stay: half from the top, and half from around `focus`. Both lists are in the order of the text.
std::vector<Problem> boundFlood(std::vector<Problem> problems, Offset focus);

} // namespace mlird::features
