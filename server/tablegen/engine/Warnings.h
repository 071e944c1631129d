#pragma once

#include "dialect/schema/Records.h"
#include "engine/Environment.h"
#include "problem/Problem.h"
#include "tablegen/api/Syntax.h"

namespace mlird::tablegen {

/// What a build accepts in the records of the file at `path`, though it is wrong.
std::vector<Problem> findWarnings(const Syntax &syntax, StringRef path, schema::Records records,
                                  const engine::Environment &environment);

} // namespace mlird::tablegen
