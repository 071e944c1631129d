#pragma once

#include "engine/lit/update/Matcher.h"

namespace mlird::engine::lit {

/// The directives that check one function: those for its aliases, its header, and all up to the
/// next function's. A header is a `-LABEL`, or a plain directive for the line that defines a
/// symbol.
struct Section {
  struct Check {
    /// In the test.
    uint32_t line;
    Directive directive;
  };
  std::vector<Check> checks;
  /// Its index in `checks`. The directives before the test's first header have none.
  std::optional<size_t> header;
  /// The header's line of the output; nothing if no line is like it.
  std::optional<uint32_t> headerLine;
  /// Where the next header's line starts in the output.
  Offset end = 0;

  bool holds(uint32_t line) const {
    return checks.front().line <= line && line <= checks.back().line;
  }
  /// The `@name` in its header; or empty.
  StringRef symbol() const;
};

/// The directives point into `lines`.
std::vector<Section> findSections(const CheckedOutput &output, const Lines &lines);

} // namespace mlird::engine::lit
