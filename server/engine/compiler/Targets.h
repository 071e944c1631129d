#pragma once

#include "engine/compiler/Driver.h"

namespace mlird::engine::compiler {

/// Runs a pass on only the piece's targets, although a compiler can be asked only about all of its
/// input: meanwhile the other ops of the focus become ops of no dialect, which no pass touches.
/// `printed` and the output have their locations in `origin`.
Run runOnTargets(Driver &driver, const Flags &pass, TransformKind kind, const Piece &piece,
                 StringRef printed, const Text &origin,
                 llvm::function_ref<void(StringRef input)> onInput);

} // namespace mlird::engine::compiler
