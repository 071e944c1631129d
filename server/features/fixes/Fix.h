#pragma once

#include "document/Revision.h"

namespace mlird::features {

struct Fix {
  /// How sure its fixer is, which decides what becomes of it if a trial shows that it fails.
  enum class Standing : uint8_t {
    /// It is still offered, since it may be the first step.
    Likely,
    /// It is offered only if no other fix works.
    OneOfSeveral,
    /// It is not offered.
    Guess,
    /// It hides the problem, so it is neither tried nor preferred.
    LastResort,
  };

  std::string title;
  std::vector<Edit> edits;
  Standing standing = Standing::Likely;
  Problem problem;
  bool preferred = false;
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
