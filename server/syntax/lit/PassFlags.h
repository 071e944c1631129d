#pragma once

#include "syntax/lit/RunLines.h"

// Which flags of an opt tool name passes.

namespace mlird::syntax {

/// Whether a flag, without its dashes, is one of `mlir-opt`'s own.
bool isDriverOption(StringRef name);

/// Whether a flag, without its dashes, names a pass. `options` follows its `=`.
using PassTest = llvm::function_ref<bool(StringRef name, StringRef options)>;

struct PassFlags {
  std::string pipeline;
  /// The flags that are neither passes nor `mlir-opt`'s own, such as a project's target.
  std::vector<std::string> others;
};

/// Of the opt tools among `commands`. With no `isPass`, any flag that could be a pass is one.
PassFlags readPassFlags(ArrayRef<Command> commands, PassTest isPass = nullptr);

/// Whether a text is flags or a command from a shell, and not a textual pipeline.
bool areFlags(StringRef text);
/// The same for either.
PassFlags readPassFlags(StringRef text, PassTest isPass = nullptr);
inline std::string pipelineIn(StringRef text) { return readPassFlags(text).pipeline; }

} // namespace mlird::syntax
