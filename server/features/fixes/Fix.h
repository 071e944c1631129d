#pragma once

#include "document/Revision.h"

namespace mlird::features {

struct Fix {
  std::string title;
  std::vector<Edit> edits;
  Problem problem;
  bool preferred = false;
  /// It hides the problem, so it is never preferred.
  bool isLastResort = false;
};
using Fixes = std::vector<Fix>;

/// A problem to fix, and where it is.
struct Flaw {
  const Revision &revision;
  const Snapshot &snapshot;
  const Problem &problem;
  /// Null if the problem is in a comment, or between ops.
  Item *item;
  /// All that the user sees.
  ArrayRef<Problem> others;
};

/// Gives the fixes of one kind for the problems with some codes; none if they do not apply.
struct Fixer {
  std::vector<Code> codes;
  Task<Fixes> (*fix)(const Flaw &);
  bool needsItem = true;
};

} // namespace mlird::features
