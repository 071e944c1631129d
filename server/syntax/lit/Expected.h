#pragma once

#include "syntax/Tree.h"

namespace mlird::syntax {

/// An `expected-error {{text}}` comment, or one of its relatives.
struct Expected {
  /// From `expected-` to the last brace; and the text between the braces.
  Range range, textRange;
  /// `error`, `warning`, `remark` or `note`.
  std::string kind;
  std::string text;
  /// Whether the text has regular expressions, in double braces.
  bool isRegex = false;
  /// The line that it is about, from 0; nothing for `@unknown`.
  std::optional<uint32_t> line;

  bool matches(StringRef message) const;
  /// What `mlir-opt` says if it is not met.
  std::string complaint() const {
    return "expected " + kind + " \"" + text + "\" was not produced";
  }
};

std::vector<Expected> findExpected(const Tree &tree, Range range);
/// The same as a quick test, which may be true of a comment that only looks like one.
bool hasExpected(const Tree &tree, Range range);

} // namespace mlird::syntax
