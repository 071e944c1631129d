#pragma once

#include "engine/lit/CheckedOutput.h"
#include "llvm/ADT/StringMap.h"

namespace mlird::engine::lit {

/// The values of FileCheck's variables at some directive.
using Variables = llvm::StringMap<std::string>;

struct Refitted {
  std::string pattern;
  /// The share of the old pattern's text that it still has, from 0 to 1.
  double likeness = 0;
  /// Whether a word such as `@f` was lost.
  bool losesSymbol = false;
};

/// Changes as little of a pattern as makes it match in a line. It keeps the pattern's variables and
/// wildcards, and takes in nothing of the line before or after the part that the author chose.
Refitted refit(const Directive &directive, StringRef line, const Variables &variables);

/// A quick guess at the likeness that `refit` would find.
double estimateLikeness(const Directive &directive, StringRef line);

/// A pattern for a whole line, which captures its results. They are added to `variables`.
std::string patternOfLine(StringRef line, Variables &variables);

} // namespace mlird::engine::lit
