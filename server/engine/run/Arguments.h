#pragma once

#include "engine/run/Values.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include "engine/run/Sizes.h"
#include <random>

namespace mlird::engine::run {

/// Makes up arguments for a function: sizes that agree, and indices that are in range.
class ArgumentMaker {
public:
  enum Kind : uint8_t {
    /// Small numbers that are exact in any float type. A lone integer is often a count, so it is
    /// positive.
    Plain,
    /// The same with any sign.
    Signed,
    /// Loops then run never, or once.
    Zeros,
    Ones,
    /// The extremes, signed zeros, infinities, NaN, and the function's constants with their
    /// neighbours.
    Edges,
  };

  /// A last dimension that is dynamic gets an element for each of `threads`.
  ArgumentMaker(mlir::FunctionOpInterface function, unsigned threads);

  llvm::Expected<Array> make(mlir::BlockArgument argument, Kind kind, std::mt19937 &random) const;

private:
  /// Above the values that an `index` argument may have.
  int64_t limitOf(mlir::Value argument) const;
  std::vector<uint64_t> edgesOf(mlir::Type element, bool mayBeCount) const;

  unsigned threads;
  Sizes agreed;
  std::vector<mlir::Attribute> constants;
  bool repeats = false, hasFastMath = false;
};

} // namespace mlird::engine::run
