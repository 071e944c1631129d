#include "engine/run/Executable.h"

#include "engine/analysis/facts/Buffers.h"
#include "engine/preview/Lowering.h"
#include "engine/preview/kept/KeptOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/IR/Verifier.h"
#include "platform/Process.h"
#include "llvm/Support/DynamicLibrary.h"

namespace mlird::engine::run {
namespace {

using namespace mlir;

constexpr unsigned maxThreads = 1024;
/// A program with a larger value is worth the time that optimizing it takes.
constexpr int64_t heavyElements = 1 << 16;
/// A `func.call` cannot call an `llvm.func`, so until both are lowered the harness calls this.
constexpr char standIn[] = "__mlird_entry";

/// A function, what it refers to, and nothing else of its module.
ModuleOp extract(FunctionOpInterface function) {
  SymbolTable table(function->getParentOp());
  llvm::SetVector<Operation *> needed;
  needed.insert(function);
  for (size_t index = 0; index < needed.size(); ++index)
    needed[index]->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](FlatSymbolRefAttr symbol) {
        if (Operation *found = table.lookup(symbol.getAttr()))
          needed.insert(found);
      });
    });
  ModuleOp module = ModuleOp::create(UnknownLoc::get(function.getContext()));
  for (Operation *op : needed)
    module.push_back(op->clone());
  return module;
}

/// The arguments are the harness's own.
void keepArguments(FunctionOpInterface function) {
  for (Value argument : function.getArguments())
    for (OpOperand *use : usesOfBuffer(argument))
      if (affects<MemoryEffects::Free>(*use) && use->getOwner()->getNumResults() == 0 &&
          use->getOwner()->getNumOperands() == 1)
        use->getOwner()->erase();
}

std::string loadRunnerUtilities() {
  for (const char *name : {"float16_utils", "apfloat_wrappers", "runner_utils", "c_runner_utils"})
    if (std::string error =
            platform::loadLibrary(platform::sharedFolder() + "/run/libmlir_" + name + ".so");
        !error.empty())
      return error;
  llvm::sys::DynamicLibrary::LoadLibraryPermanently(nullptr);
  return "";
}

} // namespace

FunctionType typeOf(FunctionOpInterface function) {
  return FunctionType::get(function.getContext(), function.getArgumentTypes(),
                           function.getResultTypes());
}

std::optional<Remark> Executable::guarded(StringRef doing,
                                          function_ref<std::optional<Remark>()> work) {
  std::optional<Remark> refusal;
  Outcome outcome =
      program.context.run([&] { return !(refusal = work()); }, std::chrono::seconds(120));
  if (outcome.fault)
    return Remark{.message =
                      "MLIR crashes while " + doing.str() + " it (" + outcome.fault->cause + ")"};
  for (const Diagnostic &said : outcome.diagnostics)
    if (refusal && said.severity == Severity::Error)
      return program.remarkAt(said.location, refusal->message + ": " + said.message);
  return refusal;
}

std::optional<Remark> Executable::instrument(FunctionOpInterface function, ArrayRef<Array> inputs) {
  const Environment &environment = program.context.environment;
  module = extract(function);
  auto entry = cast<FunctionOpInterface>(module.getBody()->front());
  std::optional<Remark> refusal;
  module.walk([&](Operation *op) {
    if ((isKept(*op) || !op->isRegistered()) && !refusal)
      refusal = program.remarkAt(
          op->getLoc(), "'" + writtenNameOf(*op).str() +
                            "' cannot be run, since its dialect's passes are not in mlird");
    for (Type type : op->getOperandTypes())
      if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasStaticShape())
        isHeavy |= shaped.getNumElements() > heavyElements;
  });
  if (refusal)
    return refusal;
  if (needsWorkgroup(*module)) {
    workgroup = workgroupOf(*entry, environment.addons.waveSizeAt(*function, environment.chip));
    expandWaveReductions(module, workgroup.waveSize);
  }
  if (workgroup.threads() == 0 ||
      llvm::any_of(workgroup.size, [](unsigned size) { return size > maxThreads; }) ||
      workgroup.threads() > maxThreads)
    return program.remarkAt(function.getLoc(), "a workgroup must have from 1 to 1,024 threads");
  keepArguments(entry);

  Emitter emitter(module, sites);
  addProbes(emitter, program, options.watching);
  if (Operation *left = workgroup.waveSize > 0
                            ? simulateWorkgroup(emitter, workgroup, environment.addons, laneOps)
                            : nullptr)
    return program.remarkAt(left->getLoc(),
                            "'" + left->getName().getStringRef().str() + "' is not simulated");
  StringRef callee = function.getName();
  entry = module.lookupSymbol<FunctionOpInterface>(callee);
  FunctionType type = typeOf(entry);
  if (!isa<func::FuncOp>(entry)) {
    type = options.earlierType ? options.earlierType : type;
    emitter.before(*entry);
    func::FuncOp::create(emitter, callee = standIn, type).setPrivate();
  }
  auto harness = addHarness(emitter, callee, type, inputs);
  if (const auto *reason = std::get_if<std::string>(&harness))
    return program.remarkAt(function.getLoc(), options.earlierType && options.earlierType != type
                                                   ? "the function's signature has changed"
                                                   : *reason);
  outcome = std::get<OutcomeSites>(harness);
  return succeeded(verify(module))
             ? std::nullopt
             : std::optional(Remark{.message = "it cannot be made ready to run"});
}

std::optional<Remark> Executable::lower(StringRef name) {
  // The ways are kept, and with them their modules.
  if (options.showsUndefined) {
    module = (new lowering::Climb(lowering::climb(module, lowering::Level::Loops, guardPass)))
                 ->end(module);
    if (auto refusal = guarded("preparing", [&] {
          Emitter emitter(module, sites);
          return exposeUndefined(emitter), std::nullopt;
        }))
      return refusal;
  }
  auto *way = new lowering::Climb(
      lowering::lowerToLlvm(module, meansOfLowering(program.context.environment)));
  module = way->end(module);
  if (std::optional<Remark> stop = explainStop(program, module, *way))
    return stop;
  if (auto declared = module.lookupSymbol<FunctionOpInterface>(standIn)) {
    auto entry = module.lookupSymbol<FunctionOpInterface>(name);
    if (entry.getFunctionType() != declared.getFunctionType() ||
        failed(SymbolTable::replaceAllSymbolUses(declared, entry.getNameAttr(), module)))
      return Remark{.message = "the function has a calling convention of its own"};
    declared.erase();
  }
  return std::nullopt;
}

std::optional<Remark> Executable::compile() {
  if (std::string error = loadRunnerUtilities(); !error.empty())
    return Remark{.message = "MLIR's runner utilities cannot be loaded: " + error};
  auto symbols = runtimeSymbols();
  llvm::erase_if(symbols, [&](const auto &symbol) {
    auto own = module.lookupSymbol<FunctionOpInterface>(symbol.first);
    return own && !own.isExternal();
  });
  for (auto function : module.getOps<FunctionOpInterface>())
    if (std::string name = function.getName().str();
        function.isExternal() && !name.starts_with("llvm.") && !name.starts_with(runtimePrefix) &&
        !llvm::sys::DynamicLibrary::SearchForAddressOfSymbol(name) &&
        !SymbolTable::symbolKnownUseEmpty(function, module))
      return program.remarkAt(
          function.getLoc(),
          "@" + name +
              " has no body, and is neither one of MLIR's runner utilities nor in the C library");

  if (options.showsUndefined)
    surroundGlobals(module);
  lowering::registerTranslations(program.context.mlir);
  std::unique_ptr<llvm::TargetMachine> machine = lowering::makeHostMachine(isHeavy);
  auto optimize = makeOptimizingTransformer(isHeavy ? 2 : 0, 0, machine.get());
  ExecutionEngineOptions how;
  how.transformer = optimize;
  how.enableGDBNotificationListener = how.enablePerfNotificationListener = false;
  how.jitCodeGenOptLevel = isHeavy ? llvm::CodeGenOptLevel::Default : llvm::CodeGenOptLevel::None;
  auto made = ExecutionEngine::create(module, how, std::move(machine));
  if (!made)
    return Remark{.message = "it cannot be compiled: " + llvm::toString(made.takeError())};
  ExecutionEngine &engine = *made->release();
  engine.registerSymbols([&](llvm::orc::MangleAndInterner mangle) {
    llvm::orc::SymbolMap map;
    for (const auto &[name, address] : symbols)
      map[mangle(name)] = {llvm::orc::ExecutorAddr::fromPtr(address),
                           llvm::JITSymbolFlags::Exported};
    return map;
  });
  for (auto [name, entry] :
       {std::pair("setUp", &entries.setUp), {"call", &entries.call}, {"finish", &entries.finish}}) {
    auto found = engine.lookupPacked(runtimePrefix + std::string(name));
    if (!found)
      return Remark{.message = "it cannot be linked: " + llvm::toString(found.takeError())};
    *entry = *found;
  }
  return std::nullopt;
}

std::variant<Executable *, Remark> Executable::build(Program &program, FunctionOpInterface function,
                                                     ArrayRef<Array> inputs,
                                                     const Options &options) {
  auto *self = new Executable(program, options);
  std::optional<Remark> refusal =
      self->guarded("preparing", [&] { return self->instrument(function, inputs); });
  if (!refusal)
    refusal = self->lower(function.getName());
  if (!refusal)
    refusal = self->guarded("compiling", [&] { return self->compile(); });
  if (refusal)
    return *refusal;
  return self;
}

std::optional<Array> Executable::valueAt(const Execution &execution,
                                         std::optional<unsigned> site) const {
  if (!site || execution.traces[*site].samples.empty())
    return std::nullopt;
  const Trace &trace = execution.traces[*site];
  Array all = trace.samples.front();
  if (trace.threads.empty())
    return all;
  all.shape.insert(all.shape.begin(), std::ssize(trace.threads));
  all.bits.clear();
  for (const std::optional<Array> &own : trace.threads) {
    if (!own || own->shape != trace.samples.front().shape)
      return std::nullopt;
    llvm::append_range(all.bits, own->bits);
  }
  return all;
}

} // namespace mlird::engine::run
