#include "amdgpu/engine/Engine.h"

#include "dialect/amdgpu/Assembly.h"
#include "dialect/amdgpu/Survey.h"
#include "dialect/amdgpu/Targets.h"
#include "engine/preview/Program.h"
#include "platform/Process.h"

#include "engine/preview/Lowering.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringSet.h"

namespace mlird::amdgpu {
namespace {

using engine::Context, engine::Environment, engine::FunctionCounts, engine::Program, engine::Remark,
    engine::Transformed, engine::Written;
using llvm::StringRef;
using mlir::gpu::GPUModuleOp;

std::optional<std::string> guarded(llvm::function_ref<void()> work) {
  // The back end prints what it rejects.
  platform::discardErrors();
  // The front process has the time limit.
  std::optional<platform::Fault> fault = platform::runGuarded(work, std::chrono::hours(24));
  return fault ? std::optional(fault->cause) : std::nullopt;
}

/// The names are those of the protocol.
FunctionCounts countsOf(const Resources &function) {
  return {function.name,
          {{"vgprs", function.vgprs},
           {"agprs", function.agprs},
           {"sgprs", function.sgprs},
           {"ldsBytes", function.ldsBytes},
           {"scratchBytes", function.scratchBytes},
           {"vgprSpills", function.vgprSpills},
           {"sgprSpills", function.sgprSpills},
           {"occupancy", function.occupancy}}};
}

class Assembler {
public:
  Assembler(Program &program, StringRef chip, Transformed &result)
      : program(program), compiler(program.context.mlir, guarded), chip(chip), result(result) {}

  void run() {
    if (program.module->walk([](mlir::gpu::LaunchOp) { return mlir::WalkResult::interrupt(); })
            .wasInterrupted())
      result.failure = program.run("gpu-kernel-outlining", [&] {
        mlir::PassManager passes(&program.context.mlir);
        passes.addPass(mlir::createGpuKernelOutliningPass());
        return mlir::succeeded(passes.run(*program.module));
      });
    for (mlir::Operation *module :
         result.failure ? std::vector<mlir::Operation *>() : deviceModules())
      if (!result.failure)
        compile(*module);
  }

private:
  /// A text with no `gpu.module` is taken for device code as a whole.
  std::vector<mlir::Operation *> deviceModules() const {
    if (auto around = program.shown()->getParentOfType<GPUModuleOp>())
      return {around};
    std::vector<mlir::Operation *> modules;
    program.module.get().walk([&](GPUModuleOp module) { modules.push_back(module); });
    if (modules.empty())
      modules.push_back(mlir::SymbolTable::getNearestSymbolTable(program.shown()));
    return modules;
  }

  void compile(mlir::Operation &module) {
    std::vector<std::string> targets = targetsOf(module);
    result.chip = !chip.empty()     ? chip.str()
                  : targets.empty() ? program.context.environment.chip
                                    : targets.front();
    if (!isKnownTarget(result.chip)) {
      result.failure = {.message = result.chip.empty()
                                       ? "there is no chip to compile for: give a #rocdl.target, "
                                         "or set a chip"
                                       : "LLVM has no AMD chip '" + result.chip + "' from gfx9 on"};
      return;
    }
    program.locateByOffsets();
    Compiled compiled = compiler.compile(module, result.chip);
    if (!compiled.failure.empty())
      return blame(module, compiled);

    std::vector<Function> functions = readFunctions(compiled.assembly);
    llvm::erase_if(functions, [&](const Function &each) {
      return llvm::is_contained(compiled.externals, each.resources.name);
    });
    lowering::Listing listing;
    if (!result.after.text.empty())
      listing.add("", 0);
    listing.add("; " + result.chip + ", wave" + std::to_string(waveSizeOf(result.chip)), 0);
    for (const Function &function : functions) {
      listing.add(summarize(function.resources), 0);
      result.functions.push_back(countsOf(function.resources));
    }
    for (const Function &function : functions) {
      listing.add("", 0);
      for (auto [line, origin] : llvm::zip(function.lines, function.origins))
        listing.add(line, origin);
    }
    engine::append(result.after, listing, program);
    for (const std::string &name : compiled.externals)
      result.notes.push_back(
          {.message = name + " has no body here, so the counts leave out what it needs."});
  }

  /// The back end does not say which op it failed on, so each `amdgpu` op is tried by itself.
  void blame(mlir::Operation &module, const Compiled &compiled) {
    mlir::Operation *culprit = nullptr;
    std::string failure = compiled.failure;
    const Written *written = compiled.culprit ? program.writtenAt(*compiled.culprit) : nullptr;
    llvm::StringSet<> tried;
    std::vector<mlir::Operation *> ops;
    module.walk([&](mlir::Operation *op) { ops.push_back(op); });
    for (mlir::Operation *op : ops) {
      if (written && written == program.writtenAt(op->getLoc()))
        culprit = op;
      if (written || !isAmdgpuOp(op->getName().getStringRef()))
        continue;
      std::string probe = probeFor(*op);
      if (std::string alone =
              tried.insert(probe).second ? failureOf(compiler, {result.chip, probe}) : "";
          !alone.empty()) {
        culprit = op;
        failure = alone;
        break;
      }
    }
    std::string message = " does not compile for " + result.chip + ": " + failure;
    result.failure =
        culprit ? program.remarkAt(culprit->getLoc(),
                                   "'" + culprit->getName().getStringRef().str() + "'" + message)
                : Remark{.message = "this" + message};
  }

  Program &program;
  Compiler compiler;
  StringRef chip;
  Transformed &result;
};

} // namespace

void compileToAssembly(llvm::ArrayRef<Program *> programs, StringRef chip, Transformed &result) {
  for (Program *program : programs)
    if (!result.failure)
      Assembler(*program, chip, result).run();
}

Answer askCompiler(const Environment &environment, const Question &question) {
  platform::runInBackground();
  // Never destroyed: a crash may have left it in any state, and the process ends soon.
  static auto *compiler = new Compiler((new Context(environment))->mlir, guarded);
  return answer(*compiler, question);
}

} // namespace mlird::amdgpu
