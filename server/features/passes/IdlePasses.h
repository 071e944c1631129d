#pragma once

#include "dialect/schema/Index.h"
#include "text/Text.h"

namespace mlird::features {

/// MLIR says nothing of a pass that is nested in an op which is not there, as in `func.fun(cse)`.
struct IdlePasses {
  std::vector<std::string> notes;
  /// Whether no pass of the pipeline has run.
  bool areAll = false;
};

/// Unless the IR `isUnchanged`, an earlier pass may have made any op, so only a name that its
/// dialect lacks is reported.
IdlePasses findIdlePasses(const schema::Index &schema, StringRef pipeline,
                          ArrayRef<StringRef> inputs, bool isUnchanged);

} // namespace mlird::features
