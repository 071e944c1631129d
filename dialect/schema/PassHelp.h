#pragma once

#include "dialect/schema/Records.h"

namespace mlird::schema {

/// How far `--help` indents a pass.
inline constexpr size_t passIndent = 6;

/// The passes that an opt tool's `--help` lists.
std::vector<Pass> readPassHelp(llvm::StringRef help);

} // namespace mlird::schema
