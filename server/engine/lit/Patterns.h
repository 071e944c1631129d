#pragma once

#include "engine/lit/Counterpart.h"
#include "llvm/ADT/StringSet.h"

namespace mlird::engine::lit {

/// A directive that is yet to get its prefix.
struct Pattern {
  CheckKind kind;
  std::string text;
  /// The line of the output that it is for.
  uint32_t line;
};

struct Patterns {
  /// They capture the definitions of the aliases that the function uses, such as `#map`.
  std::vector<Pattern> aliases;
  /// The first ones lead to the function's header.
  std::vector<Pattern> function;
};

/// Ways to write a function's checks, for where the plainest does not hold in its file.
struct Style {
  enum Start : uint8_t {
    Label,
    /// Further labels pass by the functions of the same name that come first.
    LabelAfterNamesakes,
    /// A label would end the life of variables that later directives use.
    NoLabel,
  } start = Label;
  /// `#map1` as it is, in place of a variable.
  bool spellsAliases = false;
};

/// Patterns for each line of the function. A new variable gets no name that is `taken`.
Patterns patternsFor(const Counterpart &counterpart, const llvm::FileCheckRequest &options,
                     Style style, llvm::StringSet<> &taken);

/// A variable's name for a value or an alias: `V0` for `%0`, and `MAP` for `#map`.
std::string variableFor(StringRef name);

} // namespace mlird::engine::lit
