#pragma once

#include "document/Revision.h"
#include "engine/api/Running.h"

namespace mlird::features {

/// Whether an item is a function with a body, of a dialect that mlird or its compiler can lower.
bool isRunnable(const Snapshot &snapshot, const Item &item);
/// In the order of the text.
std::vector<Item *> runnableFunctions(const Snapshot &snapshot);

/// Its offsets are those of the document.
struct FunctionRun : engine::Ran {
  /// The program's failure, or the refusal, at its op.
  std::optional<Problem> problem;
};

/// Runs a function in a process of its own. The caller must have the user's trust and request.
Task<FunctionRun> runFunction(const Revision &revision, Item &function,
                              engine::RunFunction request);

/// For the op at an offset.
Task<llvm::Expected<engine::PassesForOp>> findPassesForOp(const Revision &revision, Offset offset);
/// In a sentence or two.
std::string summarize(const engine::PassesForOp &found);

} // namespace mlird::features
