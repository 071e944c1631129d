#pragma once

#include "syntax/lit/Directive.h"
#include "syntax/lit/RunLines.h"

namespace mlird::syntax {

/// A `[[NAME]]` or `[[NAME:regex]]` of FileCheck, or a name in a `[[#expression]]`.
struct CheckVariable {
  /// The name alone.
  Range range;
  StringRef name, prefix;
  bool defines;
};

struct CheckDirective : Directive {
  Range comment;
};

/// What FileCheck would read in a file. The strings point into its text, or into this.
struct Checks {
  explicit Checks(const Tree &tree, Substitutions substitutions = {});
  Checks(const Checks &) = delete;

  /// The definition that the variable at `index` has the value of; itself for a definition.
  std::optional<size_t> definitionOf(size_t index) const { return definitions[index]; }

  std::vector<RunLine> runLines;
  /// Those that RUN lines give to FileCheck; `CHECK` if the file has no RUN line.
  std::vector<std::string> prefixes;
  /// The names of `-D` options.
  std::vector<std::string> predefined;
  std::vector<CheckDirective> directives;
  std::vector<CheckVariable> variables;

private:
  std::vector<std::optional<size_t>> definitions;
};

/// The prefixes of a FileCheck command.
std::vector<std::string> prefixesOf(const Command &fileCheck);
/// Those that make it skip the rest of a line.
std::vector<std::string> commentPrefixesOf(const Command &fileCheck);

} // namespace mlird::syntax
