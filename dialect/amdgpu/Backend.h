#pragma once

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace mlird::amdgpu {

/// LLVM's assembly for a module, with its comments. It may abort, as LLVM does on what it cannot
/// select. A function that the module only declares is given a weak, empty body, since an
/// unknown callee would leave the register counts open.
llvm::Expected<std::string> emitAssembly(llvm::Module &module, llvm::StringRef target);

/// Gives a body to the functions of ROCm's library that tell the size of a workgroup and of the
/// grid. The library's are inlined, and a call would cost dozens of registers.
void defineLaunchQueries(llvm::Module &module);

/// The bytes of LDS that one workgroup can have.
uint64_t workgroupMemoryOf(llvm::StringRef chip);

/// Equal for two chips that the compiler treats alike.
std::string chipKind(llvm::StringRef chip);

} // namespace mlird::amdgpu
