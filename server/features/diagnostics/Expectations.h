#pragma once

#include "engine/api/Messages.h"
#include "syntax/Tree.h"

// Does what `--verify-diagnostics` would: an expected problem is not shown, and an `expected-`
// comment that is not met is a problem itself.

namespace mlird::features {

/// For the engine. If MLIR fails on a chunk just as expected, all its problems go, since MLIR would
/// never reach the others.
std::vector<Problem> withoutExpected(const syntax::Tree &tree, const engine::Verdict &verdict);

/// For what a project's tool said. `outdated` can meet expectations, and is not shown.
std::vector<Problem> withoutExpected(const syntax::Tree &tree, StringRef tool,
                                     ArrayRef<Problem> problems, ArrayRef<Problem> outdated);

} // namespace mlird::features
