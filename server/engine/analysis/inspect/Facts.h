#pragma once

#include "engine/analysis/ir/ChunkState.h"
#include "engine/api/Messages.h"

namespace mlird::engine {

/// Tells what the analyses of `facts/` know of values. It is for one request, during which the IR
/// stays as it is.
class Facts {
public:
  Facts();
  ~Facts();

  /// With `onlyRange`, it leaves out the remarks.
  void add(mlir::Value value, ChunkState &state, bool onlyRange, ValueFacts &facts);

private:
  struct Function;
  /// Null for one that cannot be analysed.
  std::map<mlir::Operation *, std::unique_ptr<Function>> functions;
};

} // namespace mlird::engine
