#pragma once

#include "syntax/Tree.h"

namespace mlird::syntax {

/// One program of a RUN line. Its words are unquoted, and still hold lit's own substitutions.
struct Command {
  /// Without the `not` or `env` that may precede them, and without redirections.
  std::vector<std::string> words;
  bool negated = false;
  /// The file after `<`; and whether any output is redirected.
  std::string input;
  bool redirects = false;
  /// Whether the next command reads this one's output.
  bool piped = false;
  /// Whether the next command runs only if this one fails, as after `||`.
  bool hasFallback = false;

  StringRef tool() const;
  /// The value of each `-name=value`, `--name=value` or `-name value`.
  std::vector<StringRef> valuesOf(StringRef name) const;
  bool hasFlag(StringRef name) const;
  bool isOpt() const { return tool().contains("-opt") || tool().contains("_opt"); }
  /// False for the tools that only transform IR, or handle text.
  bool mayRunIr() const;
  bool isFileCheck() const { return tool().starts_with_insensitive("FileCheck"); }
};

/// A RUN line with its continuations. It is read to learn about the file; lit runs it.
struct RunLine {
  /// The first of its comments.
  Range range;
  /// Its text in each comment, without the `RUN:` and a final backslash.
  std::vector<Range> script;
  /// After substitutions, with both branches of a `%if`.
  std::string expanded;
  /// Those that run if no `%if` holds.
  std::vector<Command> commands;
  bool isConditional = false;
  /// Whether a substitution that is not known may stand for any flag.
  bool isOpaque = false;

  bool mayHaveFlag(StringRef name) const;
};

using Substitutions = ArrayRef<std::pair<std::string, std::string>>;

/// The commands of a line of the shell.
std::vector<Command> parseCommands(StringRef script);

/// Those of the file's `DEFINE` lines are added to `substitutions`.
std::vector<RunLine> findRunLines(const Text &text, ArrayRef<Range> comments,
                                  Substitutions substitutions = {});
inline std::vector<RunLine> findRunLines(const Tree &tree, Substitutions substitutions = {}) {
  return findRunLines(tree.text(), tree.runDirectives(), substitutions);
}

/// Whether a text has any word that `findRunLines` looks for.
bool hasLitKeyword(StringRef text);

} // namespace mlird::syntax
