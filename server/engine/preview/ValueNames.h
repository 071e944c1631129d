#pragma once

#include "engine/preview/Program.h"

namespace mlird::engine {

/// A name for every value under an op: the one that it has a right to, or one that clashes with
/// none.
struct ValueNames {
  ValueNames(const Program &program, mlir::Operation &root);

  /// As a use has it, such as `%r#1`.
  llvm::DenseMap<mlir::Value, std::string> uses;
  /// As an op lists its results, such as `%a, %r:2`.
  llvm::DenseMap<mlir::Operation *, std::string> definitions;
  /// The same for each op and argument, by its address.
  llvm::DenseMap<const void *, NameGroups> groups;
  /// As `Program` has them.
  llvm::StringMap<unsigned> nextNumbers;
};

} // namespace mlird::engine
