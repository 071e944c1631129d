#include "engine/run/Executable.h"

#include "engine/analysis/facts/Buffers.h"
#include "engine/preview/Lowering.h"
#include "engine/preview/kept/KeptOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/IR/DialectResourceBlobManager.h"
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

/// A function, its module's constructors and destructors, and what those refer to.
ModuleOp extract(FunctionOpInterface function) {
  SymbolTable table(function->getParentOp());
  llvm::SetVector<Operation *> needed;
  needed.insert(function);
  for (Operation &op : *function->getBlock())
    if (isa<LLVM::GlobalCtorsOp, LLVM::GlobalDtorsOp>(op))
      needed.insert(&op);
  for (size_t index = 0; index < needed.size(); ++index)
    needed[index]->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
        if (Operation *found = table.lookup(symbol.getRootReference()))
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

/// This machine has only one.
void dropMemorySpaces(ModuleOp module) {
  AttrTypeReplacer spaces;
  spaces.addReplacement(
      [](MemRefType type) -> Type { return MemRefType::Builder(type).setMemorySpace({}); });
  spaces.addReplacement([](UnrankedMemRefType type) {
    return UnrankedMemRefType::get(type.getElementType(), Attribute());
  });
  spaces.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                      /*replaceTypes=*/true);
}

/// Takes out the lists of constructors or of destructors, which the runtime calls in each run. The
/// result has their names, the lowest priority first.
template <typename ListOp>
std::vector<std::string> takeFunctionList(ModuleOp module, ArrayAttr (ListOp::*functionsOf)()) {
  std::multimap<int64_t, std::string> ordered;
  for (ListOp list : llvm::make_early_inc_range(module.getOps<ListOp>())) {
    for (auto [function, priority] : llvm::zip((list.*functionsOf)(), list.getPriorities()))
      ordered.emplace(cast<IntegerAttr>(priority).getInt(),
                      cast<FlatSymbolRefAttr>(function).getValue());
    list.erase();
  }
  std::vector<std::string> names;
  llvm::append_range(names, llvm::make_second_range(ordered));
  return names;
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
    return Remark{.message = outcome.fault->culprit() + " crashes while " + doing.str() + " it (" +
                             outcome.fault->cause + ")"};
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
    op->getAttrDictionary().walk([&](DenseResourceElementsAttr resource) {
      if (!resource.getRawHandle().getBlob() && !refusal)
        refusal = program.remarkAt(
            op->getLoc(), "this cannot be run, since the file lacks the data of '" +
                              resource.getRawHandle().getKey().str() +
                              "'; print it again without eliding large constants and resources");
    });
    for (Type type : op->getOperandTypes())
      if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasStaticShape())
        isHeavy |= shaped.getNumElements() > heavyElements;
  });
  if (refusal)
    return refusal;
  callsOutside = llvm::any_of(module.getOps<FunctionOpInterface>(),
                              [](auto each) { return each.isExternal(); });
  if (needsWorkgroup(*module))
    workgroup = workgroupOf(*entry, environment.addons.waveSizeAt(*function, environment.chip));
  if (workgroup.threads() == 0 ||
      llvm::any_of(workgroup.size, [](unsigned size) { return size > maxThreads; }) ||
      workgroup.threads() > maxThreads)
    return program.remarkAt(function.getLoc(), "a workgroup must have from 1 to 1,024 threads");
  keepArguments(entry);

  Emitter emitter(module, sites);
  unchecked = addProbes(emitter, program, options.watching);
  if (Operation *left = workgroup.waveSize > 0
                            ? simulateWorkgroup(emitter, workgroup, environment.addons, laneOps)
                            : nullptr)
    return program.remarkAt(left->getLoc(),
                            "'" + left->getName().getStringRef().str() + "' is not simulated");
  dropMemorySpaces(module);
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

std::optional<Remark> Executable::instrumentAt(lowering::Level level,
                                               function_ref<void(Emitter &)> change) {
  std::vector<lowering::Rung> rungs =
      lowering::scheduleRungs(meansOfLowering(program.context.environment));
  // The ways are kept, and with them their modules.
  module = (new lowering::Climb(lowering::climb(module, level, guardPass, rungs)))->end(module);
  return guarded("preparing", [&] {
    Emitter emitter(module, sites);
    change(emitter);
    return std::nullopt;
  });
}

std::optional<Remark> Executable::lower(StringRef name) {
  auto check = [&](Emitter &emitter) { checkLowered(emitter, program, unchecked); };
  if (auto refusal =
          unchecked.empty() ? std::nullopt : instrumentAt(lowering::Level::Buffers, check))
    return refusal;
  auto expose = [&](Emitter &emitter) { mayMakePoison = exposeUndefined(emitter); };
  if (auto refusal =
          options.showsUndefined ? instrumentAt(lowering::Level::Loops, expose) : std::nullopt)
    return refusal;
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
  std::vector<std::string> constructors = takeFunctionList(module, &LLVM::GlobalCtorsOp::getCtors),
                           destructors = takeFunctionList(module, &LLVM::GlobalDtorsOp::getDtors);
  // The engine finds no internal function by its name.
  for (const std::string &name : llvm::concat<std::string>(constructors, destructors))
    module.lookupSymbol<LLVM::LLVMFuncOp>(name).setLinkage(LLVM::Linkage::External);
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
  std::optional<Remark> refusal;
  auto find = [&](const std::string &name) -> Entries::Function * {
    auto found = engine.lookupPacked(name);
    if (found)
      return *found;
    refusal = {.message = "it cannot be linked: " + llvm::toString(found.takeError())};
    return nullptr;
  };
  std::string prefix = runtimePrefix;
  entries = {find(prefix + "setUp"), find(prefix + "call"), find(prefix + "finish")};
  llvm::transform(constructors, std::back_inserter(entries.constructors), find);
  llvm::transform(llvm::reverse(destructors), std::back_inserter(entries.destructors), find);
  return refusal;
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
  all.states.clear();
  for (const std::optional<Array> &own : trace.threads) {
    if (!own || own->shape != trace.samples.front().shape)
      return std::nullopt;
    all.states.resize(all.bits.size());
    llvm::append_range(all.states, own->states);
    llvm::append_range(all.bits, own->bits);
  }
  return all;
}

} // namespace mlird::engine::run
