#pragma once

#include "engine/Environment.h"
#include "problem/Problem.h"
#include "text/Excerpt.h"

#include <set>

namespace mlird::engine {

/// A text in which kept ops stand for those that only a project's own dialects can parse.
struct Disguised {
  Excerpt text;
  /// Each alias with the text that defines it. MLIR does not see that a kept op uses one.
  std::vector<std::pair<std::string, std::string>> aliases;
  /// Those of the ops that go in under their own names.
  std::vector<const schema::Definition *> records;
  /// The kept ops that have, or may have, a folder or canonicalization patterns.
  std::set<std::string> withRewrites;
  /// The first error in an op that would have been kept.
  std::optional<Problem> error;
};

/// Nothing if the text has no op to keep.
std::optional<Disguised> disguise(const Environment &environment, StringRef text);

} // namespace mlird::engine
