#pragma once

#include "engine/analysis/ir/ChunkState.h"

// Connects operands to values by name, following the scopes of the syntax tree. Ops are parsed
// without their surroundings, so this is what joins them; and a definition can change without its
// users being parsed again.

namespace mlird::engine {

/// Gives an empty operand its value, or makes it a loose use.
void link(ChunkState &state, Use use);

/// Takes a definition away from its users, so that they look for one again.
void unlinkUsers(ChunkState &state, Occurrence definition);

/// Has the uses of `name` inside `region` look again, since its definitions there changed.
/// `isNew` says that there was none before, so those in nested regions may now clash.
void noteDefinitionChange(ChunkState &state, const syntax::Region &region, Name name, bool isNew);

/// Undoes the links of a freshly parsed op that MLIR would not have made, had it seen the rest.
void correctLinks(ChunkState &state, Node &node);

/// Links all that was left, and gives each use that stays loose a placeholder.
void finishLinking(ChunkState &state);

} // namespace mlird::engine
