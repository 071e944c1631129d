#pragma once

#include "text/Text.h"

namespace mlird::syntax {

/// Flang's MLIR and Chisel's FIRRTL both use the suffix `.fir`. This tells FIRRTL by how its text
/// starts: with a `;` comment, its version or its circuit. No MLIR starts so.
bool startsLikeFirrtl(StringRef text);

inline bool isFirrtl(StringRef path, StringRef start) {
  return path.ends_with(".fir") && startsLikeFirrtl(start);
}

} // namespace mlird::syntax
