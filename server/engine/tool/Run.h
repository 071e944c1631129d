#pragma once

#include "engine/api/Problem.h"
#include "syntax/Tree.h"

namespace mlird::engine::tool {

struct Run {
  bool succeeded = false;
  std::string output;
  /// What it reported, at offsets of its input.
  std::vector<Problem> problems;
  /// Why it failed, if its problems do not say.
  std::optional<Problem> failure;

  /// The failure or the first error, of a run that did not succeed.
  const Problem &reason() const;
};

/// Gives the tool `input` on its standard input.
Run run(const std::string &tool, std::vector<std::string> flags, StringRef input);

/// The text with spaces for a byte order mark and for the `loc(...)` of each op, so that the tool
/// reports an op where it is written. Every offset stays.
std::string withoutLocations(const syntax::Tree &tree);

} // namespace mlird::engine::tool
