#include "dialect/amdgpu/Compiler.h"

#include "dialect/amdgpu/Backend.h"
#include "dialect/amdgpu/Prepare.h"
#include "dialect/lowering/LlvmIr.h"

#include "mlir/Conversion/Passes.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/IR/Module.h"

namespace mlird::amdgpu {
namespace {

using llvm::StringRef;
using mlir::gpu::GPUModuleOp;

void copyInto(mlir::ModuleOp holder, mlir::Operation &module) {
  auto builder = mlir::OpBuilder::atBlockEnd(holder.getBody());
  auto copy = GPUModuleOp::create(builder, module.getLoc(), "device");
  builder.setInsertionPointToEnd(copy.getBody());
  for (mlir::Operation &op : module.getRegion(0).front())
    builder.clone(op);
}

/// Whether it has more than `convert-gpu-to-rocdl` takes, which a single `amdgpu` op never has.
bool needsPreparing(mlir::Operation &module) {
  return module
      .walk([](mlir::Operation *op) {
        return llvm::is_contained({"builtin", "func", "amdgpu"},
                                  op->getName().getDialectNamespace()) ||
                       llvm::isa<GPUModuleOp, mlir::gpu::GPUFuncOp, mlir::gpu::ReturnOp>(op)
                   ? mlir::WalkResult::advance()
                   : mlir::WalkResult::interrupt();
      })
      .wasInterrupted();
}

bool lower(mlir::ModuleOp holder, StringRef chip) {
  mlir::PassManager passes(holder->getName());
  passes.addNestedPass<GPUModuleOp>(mlir::createConvertGpuOpsToROCDLOps(
      {.chipset = chip.str(), .runtime = mlir::gpu::amd::Runtime::HIP}));
  passes.addPass(mlir::createReconcileUnrealizedCastsPass());
  return mlir::succeeded(passes.run(holder));
}

/// The lowering can succeed and leave an op as it was. A cast is only the result of that.
mlir::Operation *findLeftover(GPUModuleOp module) {
  mlir::Operation *leftover = nullptr;
  module.getBody()->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    if (!llvm::is_contained({"llvm", "rocdl"}, op->getName().getDialectNamespace()) &&
        (!leftover || llvm::isa<mlir::UnrealizedConversionCastOp>(leftover)))
      leftover = op;
  });
  return leftover;
}

std::string describeCrash(StringRef cause, bool inBackEnd) {
  if (cause.starts_with("Cannot select"))
    return "LLVM's back end has no instruction for it, and aborts";
  return ((inBackEnd ? "LLVM's back end crashes (" : "MLIR's lowering crashes (") +
          cause.split('\n').first + ")")
      .str();
}

} // namespace

Compiler::Compiler(mlir::MLIRContext &context, Guard guard)
    : context(context), guard(std::move(guard)) {
  lowering::registerTranslations(context);
  context.loadDialect<mlir::gpu::GPUDialect>();
}

mlir::OwningOpRef<mlir::ModuleOp> Compiler::parse(StringRef text) {
  mlir::ScopedDiagnosticHandler quiet(&context, [](mlir::Diagnostic &) {});
  mlir::OwningOpRef<mlir::ModuleOp> module;
  guard([&] { module = mlir::parseSourceString<mlir::ModuleOp>(text, &context); });
  return module;
}

Compiled Compiler::compile(mlir::Operation &module, StringRef target) {
  Compiled result;
  mlir::ScopedDiagnosticHandler listener(&context, [&](mlir::Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() != mlir::DiagnosticSeverity::Error || result.culprit)
      return;
    std::string message = diagnostic.str();
    StringRef complaint = StringRef(message).split('\n').first;
    result.failure =
        "MLIR's lowering fails: " +
        (complaint.contains("' op ") ? complaint.split("' op ").second : complaint).str();
    result.culprit = diagnostic.getLocation();
  });
  inBackEnd = false;
  if (std::optional<std::string> cause = guard([&] { lowerAndEmit(module, target, result); }))
    result.failure = describeCrash(*cause, inBackEnd);
  else if (result.assembly.empty() && result.failure.empty())
    result.failure = "MLIR's lowering fails";
  return result;
}

void Compiler::lowerAndEmit(mlir::Operation &module, StringRef target, Compiled &result) {
  mlir::OwningOpRef<mlir::ModuleOp> holder = mlir::ModuleOp::create(module.getLoc());
  copyInto(*holder, module);
  if (needsPreparing(**holder))
    holder = prepare(*holder, target);
  GPUModuleOp device = *holder->getOps<GPUModuleOp>().begin();
  if (!lower(*holder, chipsetOf(target)) || result.culprit)
    return;
  if (mlir::Operation *leftover = findLeftover(device)) {
    result.failure = "MLIR's lowering has no pattern for it";
    result.culprit = leftover->getLoc();
    return;
  }
  lowering::addDebugScopes(*device);
  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> translated = lowering::translate(*device, llvmContext);
  if (!translated)
    return;
  defineLaunchQueries(*translated);
  for (llvm::Function &function : llvm::make_early_inc_range(*translated)) {
    // The lowering gives every function a wrapper for C, which nothing on a GPU calls.
    if (function.getName().starts_with("_mlir_ciface_") && function.use_empty())
      function.eraseFromParent();
    else if (function.isDeclaration() && !function.isIntrinsic())
      result.externals.push_back(function.getName().str());
  }
  inBackEnd = true;
  if (llvm::Expected<std::string> assembly = emitAssembly(*translated, target))
    result.assembly = std::move(*assembly);
  else
    result.failure = llvm::toString(assembly.takeError());
}

} // namespace mlird::amdgpu
