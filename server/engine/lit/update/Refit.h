#pragma once

#include "engine/lit/update/Naming.h"

namespace mlird::engine::lit {

struct Refitted {
  std::string pattern;
  /// The share of the old pattern's text that it still has, from 0 to 1.
  double likeness = 0;
  /// If it names another op: how much of the name differs, from 0 to 1.
  double opDistance = 0;
  unsigned changedWords = 0;
  /// How many uses of variables it has lost or written out, and whether it still has one.
  unsigned lostVariables = 0;
  bool keepsVariable = false;
  /// The values that it uses by new variables, which an earlier directive has yet to capture.
  std::vector<std::string> uncaptured;
};

/// Changes as little of a pattern as makes it match in a line, and no longer match what it did. It
/// keeps the pattern's variables and wildcards. Nothing if there is no such change.
std::optional<Refitted> refit(const Directive &directive, StringRef line,
                              const Variables &variables, const Naming &naming,
                              const llvm::FileCheckRequest &options);

/// The first word of a pattern, which is mostly the name of an op; empty if it has none.
StringRef leadingWord(const Directive &directive);
/// Whether a pattern is only numbers, as for what a program prints.
bool isOnlyValues(const Directive &directive);

/// A quick guess at the likeness that `refit` would find.
double estimateLikeness(const Directive &directive, StringRef line);

} // namespace mlird::engine::lit
