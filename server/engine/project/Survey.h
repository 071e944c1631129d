#pragma once

#include "engine/api/Messages.h"

namespace mlird::engine {

/// Finds, from their text alone, which `.td` files under a folder define each dialect.
Survey survey(const SurveyTableGen &request);

Surroundings findSurroundings(const FindSurroundings &request);

} // namespace mlird::engine
