#pragma once

#include "mlir/IR/BuiltinOps.h"

#include <memory>

namespace llvm {
class LLVMContext;
class Module;
class TargetMachine;
} // namespace llvm

// From the llvm dialect on. The line of an op's location goes through LLVM as debug information.

namespace mlird::lowering {

struct Listing {
  std::string text;
  /// Lines of the text, from 0, each with the line of the location that it comes from.
  std::vector<std::pair<uint32_t, uint32_t>> origins;

  /// `origin` is 0 if there is none.
  void add(llvm::StringRef line, uint32_t origin);
  uint32_t lines = 0;
};

void registerTranslations(mlir::MLIRContext &context);

/// Gives each function the scope that its locations need to be translated.
void addDebugScopes(mlir::Operation &root);

/// Null, after a diagnostic, if it cannot be translated.
std::unique_ptr<llvm::Module> translate(mlir::Operation &module, llvm::LLVMContext &context);

/// As `mlir-translate` prints it.
Listing listIr(const llvm::Module &module);

/// For this very machine, with all its features.
std::unique_ptr<llvm::TargetMachine> makeHostMachine(bool optimizes);
/// It optimizes the module as `-O2` does.
Listing listHostAssembly(llvm::Module &module);

} // namespace mlird::lowering
