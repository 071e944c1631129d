#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlird::lowering {

/// What the IR is made of once the passes up to there have run.
enum class Level : uint8_t { Buffers, Loops, Branches, Llvm };

/// A pass, and when it is worth a try.
struct Rung {
  Level level;
  /// The starts of the names in a `Census`, with spaces between them.
  std::string triggers;
  /// As it stands inside `builtin.module(...)`.
  std::string pass;
};

/// The passes that most programs need, the highest first. This gives only their order, which cannot
/// be learnt quickly. Whether one helps is found by trying it, and so is any pass that is not here.
llvm::ArrayRef<Rung> ladder();

} // namespace mlird::lowering
