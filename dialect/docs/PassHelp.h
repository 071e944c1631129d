#pragma once

#include "dialect/docs/Entry.h"

namespace mlird::docs {

/// How far `--help` indents a pass.
inline constexpr size_t passIndent = 6;

/// The passes that an opt tool's `--help` lists. Their options are their `attributes`: a switch is
/// spelled `Unit`, and the `cppType` of any other is the kind of its value, such as `uint`.
std::vector<Entry> readPassHelp(llvm::StringRef help);

} // namespace mlird::docs
