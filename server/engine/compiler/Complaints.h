#pragma once

#include "problem/Problem.h"
#include "text/Text.h"

#include <optional>

namespace mlird::engine::compiler {

/// The text that a compiler's locations are to be read against.
struct Source {
  /// What the locations of a preview call the user's text, once a pass has run.
  static constexpr llvm::StringLiteral originFile = "<origin>";

  /// Nothing for a place in another file.
  std::optional<Offset> offsetOf(StringRef file, StringRef line, StringRef column) const;

  const Text &text;
  /// Whether the compiler was given this very text. Otherwise it is the `originFile`.
  bool isInput = true;
};

/// The range of a problem that has no place in the source.
inline constexpr Range nowhere{UINT32_MAX, UINT32_MAX};

/// Reads diagnostics as MLIR's source manager prints them.
std::vector<Problem> readComplaints(StringRef printed, Source source);

/// The first frames of the stack that LLVM prints at a crash, below its own handler.
struct Stack {
  /// The same for each run that crashes at that place, wherever the libraries were loaded.
  std::string signature;
  /// The names of the functions, where the dump has them.
  std::vector<std::string> functions;
};
Stack readStack(StringRef printed);

} // namespace mlird::engine::compiler
