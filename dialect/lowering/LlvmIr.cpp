#include "dialect/lowering/LlvmIr.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/SubtargetFeature.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace mlird::lowering {
namespace {

using llvm::StringRef;

/// LLVM escapes it wherever else it would print one.
constexpr char originMark = '\1';

/// Ends each instruction with the mark and its line.
struct OriginWriter : llvm::AssemblyAnnotationWriter {
  void printInfoComment(const llvm::Value &value, llvm::formatted_raw_ostream &out) override {
    if (uint32_t line = lines.lookup(&value))
      out << originMark << line;
  }
  llvm::DenseMap<const llvm::Value *, uint32_t> lines;
};

} // namespace

void Listing::add(StringRef line, uint32_t origin) {
  if (origin > 0)
    origins.emplace_back(lines, origin);
  text += (line + "\n").str();
  ++lines;
}

void registerTranslations(mlir::MLIRContext &context) {
  mlir::DialectRegistry registry;
  mlir::registerAllToLLVMIRTranslations(registry);
  context.appendDialectRegistry(registry);
}

void addDebugScopes(mlir::Operation &root) {
  using namespace mlir::LLVM;
  mlir::MLIRContext *context = root.getContext();
  // The attributes below need it, and a module with no `llvm` op has not loaded it.
  context->loadDialect<LLVMDialect>();
  auto file = DIFileAttr::get(context, "source", "");
  auto unit = DICompileUnitAttr::get(mlir::DistinctAttr::create(mlir::UnitAttr::get(context)),
                                     llvm::dwarf::DW_LANG_C, file, mlir::StringAttr(),
                                     /*isOptimized=*/true, DIEmissionKind::LineTablesOnly);
  root.walk([&](LLVMFuncOp function) {
    if (function.isExternal())
      return;
    // A call must have a place, and a location that is fused or a call site would have none.
    function.getBody().walk([&](mlir::Operation *op) {
      auto place = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>();
      op->setLoc(place ? place : mlir::FileLineColLoc::get(context, "source", 0, 0));
    });
    auto scope = DISubprogramAttr::get(
        context, mlir::DistinctAttr::create(mlir::UnitAttr::get(context)), unit, file,
        function.getNameAttr(), function.getNameAttr(), file, 0, 0, DISubprogramFlags::Definition,
        DISubroutineTypeAttr::get(context, {}), {}, {});
    function->setLoc(
        mlir::FusedLoc::get(context, {mlir::FileLineColLoc::get(context, "source", 0, 0)}, scope));
  });
}

std::unique_ptr<llvm::Module> translate(mlir::Operation &module, llvm::LLVMContext &context) {
  return mlir::translateModuleToLLVMIR(&module, context);
}

Listing listIr(const llvm::Module &module) {
  std::unique_ptr<llvm::Module> copy = llvm::CloneModule(module);
  OriginWriter writer;
  for (llvm::Function &function : *copy)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (const llvm::DebugLoc &place = instruction.getDebugLoc())
        writer.lines[&instruction] = place.getLine();
  llvm::StripDebugInfo(*copy);
  std::string text;
  llvm::raw_string_ostream stream(text);
  copy->print(stream, &writer);
  Listing listing;
  for (StringRef line : llvm::split(StringRef(text).rtrim(), '\n')) {
    uint32_t origin = 0;
    line.split(originMark).second.getAsInteger(10, origin);
    listing.add(line.split(originMark).first, origin);
  }
  return listing;
}

std::unique_ptr<llvm::TargetMachine> makeHostMachine(bool optimizes) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();
  llvm::Triple triple(llvm::sys::getProcessTriple());
  llvm::SubtargetFeatures features;
  for (const auto &[name, isOn] : llvm::sys::getHostCPUFeatures())
    features.AddFeature(name, isOn);
  std::string error;
  return std::unique_ptr<llvm::TargetMachine>(
      llvm::TargetRegistry::lookupTarget(triple, error)
          ->createTargetMachine(triple, llvm::sys::getHostCPUName(), features.getString(), {},
                                llvm::Reloc::PIC_, std::nullopt,
                                optimizes ? llvm::CodeGenOptLevel::Default
                                          : llvm::CodeGenOptLevel::None));
}

/// The line that a `.loc` directive gives; nothing for any other line of assembly.
static std::optional<uint32_t> readLocDirective(StringRef line) {
  uint32_t origin = 0;
  if (!line.consume_front("\t.loc\t") ||
      line.split(' ').second.split(' ').first.getAsInteger(10, origin))
    return std::nullopt;
  return origin;
}

Listing listHostAssembly(llvm::Module &module) {
  constexpr unsigned optimizationLevel = 2;
  std::unique_ptr<llvm::TargetMachine> machine = makeHostMachine(/*optimizes=*/true);
  module.setTargetTriple(machine->getTargetTriple());
  module.setDataLayout(machine->createDataLayout());
  llvm::consumeError(mlir::makeOptimizingTransformer(optimizationLevel, 0, machine.get())(&module));
  llvm::SmallString<0> assembly;
  llvm::raw_svector_ostream stream(assembly);
  llvm::legacy::PassManager passes;
  machine->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::AssemblyFile);
  passes.run(module);

  Listing listing;
  uint32_t origin = 0;
  // The debug information has served, and with it go its sections and its labels.
  for (StringRef line :
       llvm::split(assembly.str().split("\t.section\t.debug_").first.rtrim(), '\n')) {
    origin = readLocDirective(line).value_or(
        line.starts_with("\t") || line.starts_with(".L") ? origin : 0);
    if (!line.starts_with("\t.loc\t") && !line.starts_with("\t.file") &&
        !line.starts_with("\t.cfi_") && !line.starts_with(".Ltmp") &&
        !line.starts_with(".Lfunc_begin"))
      listing.add(line, line.starts_with("\t") && !line.starts_with("\t.") ? origin : 0);
  }
  return listing;
}

} // namespace mlird::lowering
