#pragma once

#include "syntax/Tree.h"

namespace mlird::syntax {

/// One program of a RUN line. Its words are unquoted, and still hold lit's `%` substitutions.
struct Command {
  /// Without the `not` that may precede them.
  std::vector<std::string> words;
  bool negated = false;
  /// Redirections; `&1` is standard output.
  std::string input, output, errors;
  /// Whether the next command reads this one's output.
  bool piped = false;

  StringRef tool() const;
  /// The value of each `-name=value`, `--name=value` or `-name value`.
  std::vector<StringRef> valuesOf(StringRef name) const;
  bool hasFlag(StringRef name) const;
  bool isOpt() const { return tool().contains("-opt"); }
  /// The passes that its flags name, each as a textual pipeline.
  std::vector<std::string> passes() const;
  bool isFileCheck() const { return tool().starts_with_insensitive("FileCheck"); }
};

/// A RUN line with its continuations.
struct RunLine {
  /// The first of its comments.
  Range range;
  /// Its text in each comment, without the `RUN:` and a final backslash.
  std::vector<Range> script;
  std::vector<Command> commands;
  /// Shell syntax that it has and that is not understood, or empty.
  std::string unsupported;

  /// The passes of its opt tools, as one textual pipeline.
  std::string pipeline() const;
};

/// Whether a flag, without its dashes, is one of `mlir-opt`'s own. Any other names a pass, if
/// perhaps one that only the project has.
bool isDriverOption(StringRef name);

/// Whether a text is flags or a command from a shell, and not a textual pipeline.
bool areFlags(StringRef text);
/// The textual pipeline for either.
std::string pipelineIn(StringRef text);

std::vector<RunLine> findRunLines(const Tree &tree);

/// Whether nothing but the parser and verifiers of `judge` could meet the file's `expected-error`
/// comments, and something checks them.
bool expectsOnlyFromVerifier(const Tree &tree, StringRef judge = "mlir-opt");

} // namespace mlird::syntax
