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

/// Whether anything may check the file's `expected-` comments: a RUN line, or with none, its user.
bool mayVerifyDiagnostics(const Tree &tree);
/// Whether nothing but the parser and verifiers of `judge` could meet those comments, and something
/// checks them.
bool expectsOnlyFromVerifier(const Tree &tree, StringRef judge = "mlir-opt");
/// Whether a RUN line fails on any note that no comment expects.
bool wantsNotesExpected(const Tree &tree);

} // namespace mlird::syntax
