#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

struct SemanticToken {
  enum Kind : uint8_t { Namespace, Op, Symbol, Value, Argument, Block, Type, Attribute };
  Range range;
  Kind kind;
  bool isDefinition = false;
};

/// The op names and the names with a sigil that touch `range`, in order.
std::vector<SemanticToken> semanticTokens(const Snapshot &snapshot, Range range);

} // namespace mlird::features
