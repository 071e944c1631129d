#include "dialect/amdgpu/Backend.h"

#include "dialect/amdgpu/Chips.h"

#include "mlir/ExecutionEngine/OptUtils.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

namespace mlird::amdgpu {
namespace {

using llvm::StringRef;

/// The default of `#rocdl.target`.
constexpr unsigned optimizationLevel = 2;

const llvm::Triple &triple() {
  static const llvm::Triple instance("amdgcn-amd-amdhsa");
  return instance;
}

const llvm::Target &backEnd() {
  static const llvm::Target *target = [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmParser();
    LLVMInitializeAMDGPUAsmPrinter();
    std::string error;
    return llvm::TargetRegistry::lookupTarget(triple(), error);
  }();
  return *target;
}

void keepFirstError(const llvm::DiagnosticInfo *diagnostic, void *context) {
  auto &error = *static_cast<std::string *>(context);
  if (diagnostic->getSeverity() != llvm::DS_Error || !error.empty())
    return;
  llvm::raw_string_ostream stream(error);
  llvm::DiagnosticPrinterRawOStream printer(stream);
  if (const auto *unsupported = llvm::dyn_cast<llvm::DiagnosticInfoUnsupported>(diagnostic))
    stream << unsupported->getMessage();
  else
    diagnostic->print(printer);
}

void defineDeclarations(llvm::Module &module) {
  for (llvm::Function &function : module) {
    if (!function.isDeclaration() || function.isIntrinsic())
      continue;
    // Weak, so that the optimizer draws no conclusion from the body.
    function.setLinkage(llvm::GlobalValue::WeakAnyLinkage);
    llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module.getContext(), "", &function));
    if (llvm::Type *result = function.getReturnType(); result->isVoidTy())
      builder.CreateRetVoid();
    else
      builder.CreateRet(llvm::PoisonValue::get(result));
  }
}

} // namespace

void defineLaunchQueries(llvm::Module &module) {
  // Where code object version 5 has the three numbers among a kernel's hidden arguments.
  for (auto [name, offset, bits] :
       {std::tuple("__ockl_get_num_groups", 0, 32), {"__ockl_get_local_size", 12, 16}}) {
    llvm::Function *function = module.getFunction(name);
    if (!function || !function->isDeclaration() || function->arg_size() != 1)
      continue;
    function->setLinkage(llvm::GlobalValue::InternalLinkage);
    function->addFnAttr(llvm::Attribute::AlwaysInline);
    llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module.getContext(), "", function));
    llvm::Value *hidden = builder.CreateIntrinsic(llvm::Intrinsic::amdgcn_implicitarg_ptr, {});
    llvm::Value *first = builder.CreateConstInBoundsGEP1_32(builder.getInt8Ty(), hidden, offset);
    llvm::Type *type = builder.getIntNTy(bits);
    llvm::Value *number =
        builder.CreateLoad(type, builder.CreateInBoundsGEP(type, first, function->getArg(0)));
    builder.CreateRet(builder.CreateZExtOrTrunc(number, function->getReturnType()));
  }
}

llvm::Expected<std::string> emitAssembly(llvm::Module &module, StringRef target) {
  llvm::TargetOptions options;
  options.MCOptions.AsmVerbose = true;
  auto [chip, features] = target.split(':');
  std::unique_ptr<llvm::TargetMachine> machine(
      backEnd().createTargetMachine(triple(), chip, features, options, std::nullopt));
  module.setTargetTriple(triple());
  module.setDataLayout(machine->createDataLayout());

  std::string error;
  if (llvm::raw_string_ostream stream(error); llvm::verifyModule(module, &stream))
    return llvm::createStringError("the lowering makes invalid LLVM IR: " +
                                   StringRef(error).split('\n').first);
  module.getContext().setDiagnosticHandlerCallBack(keepFirstError, &error);
  defineDeclarations(module);
  if (llvm::Error failure =
          mlir::makeOptimizingTransformer(optimizationLevel, 0, machine.get())(&module))
    return failure;

  llvm::SmallString<0> assembly;
  llvm::raw_svector_ostream stream(assembly);
  llvm::legacy::PassManager passes;
  machine->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::AssemblyFile);
  passes.run(module);
  if (!error.empty())
    return llvm::createStringError("LLVM's back end rejects it: " +
                                   StringRef(error).split('\n').first);
  return assembly.str().str();
}

uint64_t workgroupMemoryOf(StringRef chip) {
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget(
      backEnd().createMCSubtargetInfo(triple(), chip, ""));
  constexpr StringRef memoryFeature = "addressablelocalmemorysize";
  uint64_t most = 0;
  for (const llvm::SubtargetFeatureKV &feature : subtarget->getEnabledProcessorFeatures())
    if (uint64_t bytes = 0;
        StringRef(feature.Key).starts_with(memoryFeature) &&
        !StringRef(feature.Key).substr(memoryFeature.size()).getAsInteger(10, bytes))
      most = std::max(most, bytes);
  return most > 0 ? most : UINT64_MAX;
}

std::string chipKind(StringRef chip) {
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget(
      backEnd().createMCSubtargetInfo(triple(), chip, ""));
  // MLIR's lowering also compares version numbers, down to the last digit only in gfx9.
  std::string kind = (chip.starts_with("gfx9") ? chip : chip.drop_back()).str();
  for (const llvm::SubtargetFeatureKV &feature : subtarget->getEnabledProcessorFeatures())
    kind += feature.Key;
  return kind;
}

} // namespace mlird::amdgpu
