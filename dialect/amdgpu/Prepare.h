#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlird::amdgpu {

/// Lowers device code, as far as it can, to what `convert-gpu-to-rocdl` takes. `holder` is used up.
mlir::OwningOpRef<mlir::ModuleOp> prepare(mlir::ModuleOp holder, llvm::StringRef target);

} // namespace mlird::amdgpu
