#pragma once

#include "syntax/Tree.h"

namespace mlird::syntax {

/// What a line for FileCheck has where IR would have an op, or a dialect's type or attribute: a
/// word with a dot, perhaps after `!` or `#`.
struct CheckedName {
  StringRef dialect() const { return name.ltrim("!#").split('.').first; }

  Range range;
  /// It points into the text. It ends in its dot while it is being typed.
  StringRef name;
  /// A regular expression or a variable touches it, and may match the rest of a longer name.
  bool isPartial = false;
};

/// Those in a comment that starts as a directive does, with any prefix.
std::vector<CheckedName> findCheckedNames(const Text &text, Range comment);
std::optional<CheckedName> checkedNameAt(const Text &text, Offset offset);

} // namespace mlird::syntax
