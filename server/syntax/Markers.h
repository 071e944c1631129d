#pragma once

#include "text/Text.h"
#include "llvm/ADT/STLFunctionalExtras.h"

// The lines that separate a text's chunks.

namespace mlird::syntax {

struct Token;

/// How a file's RUN lines cut it up.
struct Splitting {
  /// That of `-split-input-file`; empty if no RUN line has the flag.
  std::string marker = "// -----";
  /// Whether `split-file` makes a file of each part that starts with a line such as `//--- a.mlir`.
  bool hasParts = false;
  /// Whether it is what a failed run has printed, with no dump. Each piece of IR then starts a
  /// chunk.
  bool isLog = false;
  /// The files that opt tools are given. A part that is one of them is MLIR, whatever its name.
  std::vector<std::string> inputs;

  bool operator==(const Splitting &) const = default;
};

/// `comments` must have those that speak to lit.
Splitting splittingOf(const Text &text, ArrayRef<Range> comments);

struct Marker {
  Range range;
  /// False for a part that is in another language.
  bool startsIr = true;
};

std::vector<Marker> findMarkers(const Text &text, Range range, const Splitting &splitting);

/// The name in a line that starts a part; else empty.
StringRef partNamedBy(StringRef line);

/// Lexes only the lines that hold two slashes, and finds those at the speed of `memchr`.
void forEachComment(const Text &text, Range range, llvm::function_ref<void(const Token &)> visit);

} // namespace mlird::syntax
