#pragma once

#include "dialect/docs/Index.h"
#include "syntax/Names.h"

namespace mlird::engine {

/// The front process and the engine each keep a tree. With one vocabulary, the two are equal.
inline syntax::Vocabulary vocabularyOf(const docs::Index &index) {
  return [&index](llvm::StringRef name) {
    uint32_t flags = index.flagsOf(name);
    return syntax::OpTraits{.known = bool(flags & docs::IsOp),
                            .definesSymbol = bool(flags & docs::DefinesSymbol),
                            .symbolTable = bool(flags & docs::IsSymbolTable),
                            .isolated = bool(flags & docs::IsIsolated),
                            .terminator = bool(flags & docs::IsTerminator),
                            .hasRegions = bool(flags & docs::HasRegions),
                            .foreign = bool(flags & docs::Foreign)};
  };
}

} // namespace mlird::engine
