#pragma once

#include "engine/api/Messages.h"
#include "syntax/Tree.h"

namespace mlird::engine::tool {

struct Run {
  bool succeeded = false;
  std::string output;
  /// What it reported, at offsets of its input.
  std::vector<Problem> problems;
  /// Why it failed, if its problems do not say.
  std::optional<Problem> failure;
  bool hasCrashed = false, hasStarted = true;

  /// The failure or the first error, of a run that did not succeed.
  const Problem &reason() const;
};

/// Gives the tool `input` on its standard input. It gets the setup's plugins and IRDL only if it
/// turns out to lack something, since a dialect that it has already would clash.
Run run(const std::string &tool, const Setup &setup, std::vector<std::string> flags,
        StringRef input);

/// The text with spaces for a byte order mark and for comments, which a tool may split at or take
/// for expectations, but for our own chunk markers. Without `locations`, the `loc(...)` of each op
/// goes too, so that the tool reports an op where it is written. Every offset stays.
std::string prepare(const syntax::Tree &tree, bool locations = false);

} // namespace mlird::engine::tool
