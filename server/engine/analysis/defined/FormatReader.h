#pragma once

#include "dialect/docs/Entry.h"
#include "syntax/Item.h"

#include <map>

namespace mlird::engine {

/// Which parts of an op's text are what, as far as its definition tells.
struct Layout {
  /// A type or an attribute, for MLIR's parser to read.
  struct Part {
    Range range;
    /// What the format leaves out, and the parser needs: `!acme.ptr` before `<f32>`.
    std::string prefix;
    /// C++ that builds the type of a literal, which the format leaves out as well.
    StringRef literalType;
  };

  /// For each operand that the format has come to: where its values are named.
  std::map<const docs::Field *, std::vector<Offset>> operands;
  /// For operands and results. Null stands for all operands, in order; `allResults` likewise.
  std::map<const docs::Field *, std::vector<Part>> types;
  std::optional<std::vector<Part>> allResults;
  /// An empty range for one that is there, and cannot be read.
  std::map<const docs::Field *, Part> attributes;
  std::vector<Part> dictionaries;
  /// The `%name: type` of a function's signature.
  std::vector<std::pair<Offset, Part>> arguments;

  /// The whole text follows the format, so what is not listed here is not there.
  bool isComplete = false;
  /// `allResults` comes from the look of the text, and not from the format.
  bool guessesResults = false;
  /// Why the op's generated parser would reject the text.
  std::optional<std::pair<Offset, std::string>> error;
};

/// Follows an op's declarative format until it ends, fails, or comes to something written in C++.
/// `mayGoOn` says that the syntax tree may have given the rest of the op to the next item.
Layout readByFormat(const docs::Entry &definition, ArrayRef<syntax::Token> tokensAfterName,
                    bool mayGoOn);

/// Adds the types that syntax written in C++ shows in one of the usual ways: `: (A, B) -> R`,
/// `: A, B -> R`, `: T` where all the types are alike, and a function's signature.
void addUsualTypes(const docs::Entry &definition, ArrayRef<syntax::Token> tokensAfterName,
                   Layout &layout);

} // namespace mlird::engine
