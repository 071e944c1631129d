#pragma once

#include "dialect/schema/Definition.h"
#include "text/Range.h"

#include <map>
#include <optional>

namespace mlird::formats {

/// Why a generated parser would reject a text.
struct SyntaxError {
  Offset offset = 0;
  std::string message;
};

/// A type or an attribute in the text, for MLIR's parser to read.
struct Part {
  /// Empty for one that is there, and cannot be read.
  Range range;
  /// What the text leaves out, and the parser needs: `!acme.ptr` before `<f32>`.
  std::string prefix;
  /// C++ that builds the type of a literal, which the text leaves out as well.
  llvm::StringRef literalType;
  /// C++ reads it, and may make another type of it than MLIR would.
  bool isGuess = false;

  bool operator==(const Part &) const = default;
};

/// Which parts of an op's text are what, as far as its definition tells. A field that is not listed
/// is unknown.
struct Layout {
  /// Where each operand's values are named.
  std::map<const schema::Field *, std::vector<Offset>> operands;
  /// For operands and results. Null stands for all operands, in order; `allResults` likewise.
  std::map<const schema::Field *, std::vector<Part>> types;
  std::optional<std::vector<Part>> allResults;
  std::map<const schema::Field *, Part> attributes;
  std::vector<Part> dictionaries;
  /// Where `sym_name` is written.
  std::optional<Offset> symbol;
  /// The `%name: type` of a function's signature.
  std::vector<std::pair<Offset, Part>> arguments;

  /// The whole text follows the format, so what is not listed here is not there.
  bool isComplete = false;
  std::optional<SyntaxError> error;
};

} // namespace mlird::formats
