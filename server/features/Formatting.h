#pragma once

#include "syntax/Tree.h"

namespace mlird::features {

/// The edits of white space that tidy the lines of `range`. Line breaks stay as they are, since
/// test directives count lines. A chunk whose braces do not balance is left alone, and so is the
/// inside of angle brackets, where an unknown dialect may count spaces.
std::vector<Edit> format(const syntax::Tree &tree, Range range, StringRef indentUnit = "  ");

} // namespace mlird::features
