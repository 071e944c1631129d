#pragma once

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Error.h"

namespace mlird::engine::run {

/// Whether an element is a number, or comes from memory that was never written, or from poison.
enum class State : uint8_t { Defined, Unwritten, Poison };
inline const char *wordFor(State undefined) {
  return undefined == State::Poison ? "poison" : "undef";
}

/// The contents of a scalar, a vector, a tensor or a memref. A complex number is a last dimension
/// of two.
struct Array {
  mlir::Type element;
  llvm::SmallVector<int64_t, 4> shape;
  /// Each element's bits, row by row. Only the first ones may have been kept.
  std::vector<uint64_t> bits;
  /// For each of those, or for none.
  std::vector<State> states;

  State stateOf(size_t index) const {
    return index < states.size() ? states[index] : State::Defined;
  }
  uint64_t size() const;
  bool operator==(const Array &) const = default;
};

/// Whether values of a type can be passed in and shown: those of numbers of up to 64 bits can.
bool isPlain(mlir::Type type);
/// The type with the parts of a complex number in place of that. Such numbers can be passed too.
mlir::Type partsOf(mlir::Type type);
unsigned bitsOf(mlir::Type element);

/// From the text inside `dense<...>`.
llvm::Expected<Array> parseArray(llvm::StringRef text, mlir::Type type);
/// That of a dynamic dimension, where nothing else decides.
inline constexpr int64_t dynamicSize = 8;
/// With no elements yet. `given` has the sizes for dynamic dimensions, as far as it goes.
llvm::Expected<Array> emptyArray(mlir::Type type, llvm::ArrayRef<int64_t> given);

enum class Style : uint8_t {
  /// As MLIR writes it inside `dense<...>`.
  Exact,
  /// With no more digits than tell a float from its neighbours.
  Short,
};
std::string format(const Array &array, Style style, size_t maxElements = SIZE_MAX);

uint64_t bitsOfNumber(mlir::Type element, double number);
double numberOf(mlir::Type element, uint64_t bits);

} // namespace mlird::engine::run
