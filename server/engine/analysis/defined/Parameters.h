#pragma once

#include "engine/analysis/defined/Expression.h"
#include "engine/analysis/ir/ChunkState.h"
#include "formats/Layout.h"

namespace mlird::engine {

/// What a type or an attribute of a project's own dialect says, in the terms of its definition.
struct Parameters {
  /// Null if there is none.
  const schema::Definition *definition = nullptr;
  /// Those that are known, by the name of their C++ accessor: `getElementType`.
  llvm::StringMap<Term> values;
  /// Its offset counts from the `!` or `#`.
  std::optional<formats::SyntaxError> error;
};

const Parameters &parametersOf(Workbench &context, mlir::Type opaque);

/// Checks the project's types and attributes that an item's own text spells out.
void checkDefinedNames(ChunkState &state, const Item &item, std::vector<Finding> &findings);

} // namespace mlird::engine
