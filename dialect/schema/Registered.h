#pragma once

#include "dialect/schema/Records.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

// What the running library knows, with no `.td` file.

namespace mlird::schema {

/// The name and flags of each op and dialect that a context has loaded.
Records describeRegistered(mlir::MLIRContext &context);

/// All passes and pipelines. It takes over LLVM's command line, so call it once.
std::vector<Pass> describePasses();

} // namespace mlird::schema
