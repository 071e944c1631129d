#pragma once

#include "dialect/docs/Entry.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

// What the running library knows, with no `.td` file.

namespace mlird::docs {

/// The name and flags of each op and dialect that a context has loaded.
std::vector<Entry> describeRegistered(mlir::MLIRContext &context);

/// All passes and pipelines. It takes over LLVM's command line, so call it once.
std::vector<Entry> describePasses();

} // namespace mlird::docs
