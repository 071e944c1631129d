#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// What a cursor or a selection asks to have transformed.
struct Scope {
  /// Neighbouring ops, in order; none for a whole chunk.
  std::vector<Item *> ops;
  /// The innermost function or module that is, or holds, all of them; null if there is none.
  Item *focus = nullptr;
};

Scope scopeOf(const Snapshot &snapshot, Range range);

/// The innermost op around an item that has a symbol; or else the root of its chunk.
const Item &functionAround(const Item &item);

/// Whether no op in it has the custom syntax of a dialect that the engine lacks.
bool engineCanParse(const Item &op);

/// Whether the engine can parse it, or a project's tool may have the passes that it needs first.
bool mayBeLowered(const Snapshot &snapshot, const Item &op);

bool isCall(const Snapshot &snapshot, const Item &op);
bool hasCalls(const Snapshot &snapshot, ArrayRef<Item *> ops);

} // namespace mlird::features
