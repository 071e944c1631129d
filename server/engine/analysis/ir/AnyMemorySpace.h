#pragma once

#include "mlir/IR/Attributes.h"

namespace mlird::engine {

/// MLIR takes any dialect's attribute for a memory space, but keeps one of an unknown dialect as a
/// builtin attribute, which it refuses. While this lasts, `memref<4xf32, #acme.shared>` parses. It
/// must end before anything is printed.
class AnyMemorySpace {
public:
  explicit AnyMemorySpace(mlir::MLIRContext &context);
  AnyMemorySpace(const AnyMemorySpace &) = delete;
  ~AnyMemorySpace();

private:
  mlir::MLIRContext &context;
  std::optional<mlir::AbstractAttribute> original;
};

} // namespace mlird::engine
