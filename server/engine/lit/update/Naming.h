#pragma once

#include "engine/lit/update/Sections.h"
#include "llvm/ADT/StringSet.h"

namespace mlird::engine::lit {

/// A word, or one other character. A name such as `c-1_i32` in `%c-1_i32` is one word.
StringRef tokenAt(StringRef text, size_t at);

/// How a section's new patterns write the names of values, which change with each new op.
class Naming {
public:
  Naming(const CheckedOutput &output, const Lines &lines, const Section &section);

  /// What the author had written in the place of a new token.
  enum Replaced : uint8_t { Nothing, Name, Variable };

  /// Appends the token at `at` of a line. For a value that no variable holds it writes a new
  /// variable, and adds the value's name to `uncaptured`. It writes the name itself where the
  /// author had one, and for an argument of the function unless the author had a variable.
  void append(std::string &pattern, StringRef line, size_t at, const Variables &variables,
              Replaced replaced, std::vector<std::string> &uncaptured) const;

  /// The new variable for the value of this name, which has no `%`.
  std::string variableOf(StringRef value) const;

  /// A pattern for a whole line. It captures the line's results, and any of the `wanted` values.
  std::string patternOfLine(StringRef line, const Variables &variables,
                            ArrayRef<std::string> wanted) const;

private:
  /// Those that the test has.
  llvm::StringSet<> takenVariables;
  llvm::StringSet<> arguments;
};

} // namespace mlird::engine::lit
