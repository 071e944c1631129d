#pragma once

#include "dialect/lowering/Climb.h"
#include "dialect/lowering/LlvmIr.h"
#include "engine/preview/Program.h"

namespace mlird::engine {

/// A `lowering::Guard` for one pass.
std::optional<std::string> guardPass(llvm::function_ref<void()> work);

lowering::Means meansOfLowering(const Environment &environment);

/// Why a lowering that ends in `end` stops short; nothing if it does not.
std::optional<Remark> explainStop(const Program &program, mlir::ModuleOp end,
                                  const lowering::Climb &way);

/// Adds a listing of a program that was `locateByOffsets`.
void append(Printed &printed, const lowering::Listing &listing, const Program &program);
/// Adds what LLVM makes of a program in the llvm dialect; or says why it makes nothing.
std::optional<Remark> appendLlvm(Printed &printed, Program &program);

/// Says which ops and casts a pipeline has left although it was meant to lower them, and what to
/// add.
std::vector<Remark> explainLeftovers(Program &program, llvm::StringRef pipeline);

} // namespace mlird::engine
