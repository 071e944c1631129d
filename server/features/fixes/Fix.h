#pragma once

#include "features/Document.h"

namespace mlird::features {

struct Fix {
  std::string title;
  std::vector<Edit> edits;
  Problem problem;
  bool preferred = false;
  /// It hides the problem, so it is never preferred.
  bool isLastResort = false;
};

/// Gives the fixes of one kind for a problem in `item`; none if they do not apply.
using Fixer = std::vector<Fix>(Document &document, Item &item, const Problem &problem);

Fixer fixMisspelling, fixSignedInteger, fixWrittenType, fixBlockComment, fixMissingTerminator,
    fixAmdgpuLint;

/// Adds, updates or removes an `expected-error`, or mends a FileCheck directive.
std::vector<Fix> fixTestComment(const Document &document, const Problem &problem);
std::vector<Fix> fixBySilencing(const Document &document, const Problem &problem);

} // namespace mlird::features
