#pragma once

#include "engine/api/Messages.h"
#include "llvm/ADT/ArrayRef.h"

namespace mlird::engine {

struct Environment;
class Program;

/// Gives `result` the AMD assembly of the programs' device code, or a failure that names an op.
/// `chip`, if there is one, comes before the text's target, and that before the environment's.
void compileToAssembly(llvm::ArrayRef<Program *> programs, llvm::StringRef chip,
                       Transformed &result);

/// It runs the compiler, so it belongs in a throw-away process.
amdgpu::Answer askCompiler(const Environment &environment, const amdgpu::Question &question);

} // namespace mlird::engine
