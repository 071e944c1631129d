#pragma once

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Error.h"

#include <random>

namespace mlird::engine::run {

/// The contents of a scalar, a vector, a tensor or a memref.
struct Array {
  mlir::Type element;
  llvm::SmallVector<int64_t, 4> shape;
  /// Each element's bits, row by row. Only the first ones may have been kept.
  std::vector<uint64_t> bits;
  /// For each of those, or for none: whether it comes from memory that was never written, or
  /// poison.
  std::vector<bool> isUndefined;

  uint64_t size() const;
  bool operator==(const Array &) const = default;
};

/// Whether values of a type can be passed in and shown: those of numbers of up to 64 bits can.
bool isPlain(mlir::Type type);
unsigned bitsOf(mlir::Type element);

/// From the text inside `dense<...>`.
llvm::Expected<Array> parseArray(llvm::StringRef text, mlir::Type type);
/// Small numbers that are exact in any float type. `index` values are valid in a dynamic dimension.
/// The last dimension, if it is dynamic, has an element for each of `threads`. `mayBeNegative` is
/// for integers.
llvm::Expected<Array> generateArray(mlir::Type type, unsigned threads, bool mayBeNegative,
                                    std::mt19937 &random);

inline constexpr char undefinedWord[] = "undef";

enum class Style : uint8_t {
  /// As MLIR writes it inside `dense<...>`.
  Exact,
  /// With no more digits than tell a float from its neighbours.
  Short,
};
std::string format(const Array &array, Style style, size_t maxElements = SIZE_MAX,
                   llvm::StringRef undefined = undefinedWord);

double numberOf(mlir::Type element, uint64_t bits);

} // namespace mlird::engine::run
