#pragma once

#include "engine/api/Messages.h"

namespace mlird::engine {

/// What canonicalization has tried on an op.
struct Simplifications {
  std::optional<Remark> refusal;
  std::string op;
  /// What became of it, such as "folds"; empty if it stays as it is.
  std::string change;
  /// Its folder changes it, and it stays.
  bool foldsInPlace = false;
  struct Try {
    /// As a sentence calls it, and its C++ class if it has one.
    std::string name, pattern;
    /// Why it did not apply, if it says.
    std::string reason;
  };
  /// The patterns that did not apply.
  std::vector<Try> tries;
  /// The compiler that was asked, which tells no reasons; or empty.
  std::string compiler;
};

/// Canonicalizes the piece's focus, and follows its one target.
struct WhyNot {
  static constexpr char name[] = "whyNot";
  using Reply = Simplifications;

  Piece piece;
  /// A trusted one to do it, in place of the engine.
  Compiler compiler;
};

} // namespace mlird::engine
