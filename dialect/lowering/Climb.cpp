#include "dialect/lowering/Climb.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace mlird::lowering {
namespace {

using llvm::StringRef;

/// Two passes may undo each other's work.
constexpr unsigned maxUses = 4;
/// How many kinds of op a pass is searched for.
constexpr unsigned maxSearches = 6;

bool isTriggered(const Rung &rung, const Census &census) {
  return llvm::any_of(llvm::split(rung.triggers, ' '), [&](StringRef start) {
    auto first = census.lower_bound(start.str());
    return first != census.end() && StringRef(first->first).starts_with(start);
  });
}

/// A pass may leave as many ops of a kind, and simpler ones, as when it makes a loop of a
/// dimension.
bool hasGrown(const Census &before, const Census &after) {
  return llvm::any_of(after, [&](const auto &entry) {
    auto old = before.find(entry.first);
    // Folding, which most passes do in passing, makes only these.
    return entry.second > (old == before.end() ? 0 : old->second) &&
           !entry.first.starts_with('#') && entry.first != "arith.constant" &&
           entry.first != "ub.poison";
  });
}

size_t countOps(mlir::Operation *root, llvm::function_ref<bool(mlir::Operation &)> counts) {
  size_t count = 0;
  root->walk([&](mlir::Operation *op) { count += counts(*op); });
  return count;
}

size_t countLeftovers(mlir::ModuleOp module) {
  return countOps(module, [](mlir::Operation &op) { return !isLowered(op); });
}

/// Whether a pass makes nothing that belongs to another target, such as `spirv` or `emitc` ops.
bool staysOnCourse(const Census &before, const Trial &trial) {
  return llvm::all_of(
      llvm::make_first_range(censusOf(*trial.result.get())), [&](const std::string &name) {
        Census one{{name, 1}};
        return before.contains(name) || name.starts_with("llvm.") || name.starts_with("tensor.") ||
               name.starts_with("async.") ||
               llvm::any_of(ladder(), [&](const Rung &rung) { return isTriggered(rung, one); });
      });
}

/// A rung for the op of that name, from the first module on the way that has one.
std::optional<Rung> searchRung(const std::string &name, mlir::ModuleOp start, const Climb &way,
                               const Means &means) {
  for (size_t step = 0; !censusOf(*start).contains(name) && step < way.steps.size(); ++step)
    start = way.steps[step].result.get();
  Census before = censusOf(*start);
  // A whole pipeline, such as the one for NVIDIA's GPUs, is meant for the dialect that it names.
  auto isMeant = [&](StringRef pass) {
    return !mlir::PassPipelineInfo::lookup(pass) ||
           pass.contains(StringRef(name).split('.').first.split('_').first);
  };
  auto isNew = [&](const Trial &trial) {
    return isMeant(trial.pass) &&
           llvm::none_of(way.steps, [&](const Trial &step) { return step.pass == trial.pass; }) &&
           staysOnCourse(before, trial);
  };
  std::vector<Trial> found = findRemovers(
      start, [&](mlir::Operation &op) { return op.getName().getStringRef() == name; }, means, 1,
      isNew);
  if (found.empty())
    return std::nullopt;
  auto isLlvm = [](mlir::Operation &op) { return op.getName().getDialectNamespace() == "llvm"; };
  bool makesLlvm = countOps(found.front().result.get(), isLlvm) > countOps(start, isLlvm);
  return Rung{makesLlvm ? Level::Llvm : Level::Buffers, name, found.front().pass};
}

} // namespace

Census censusOf(mlir::Operation &root) {
  llvm::DenseMap<mlir::OperationName, unsigned> ops;
  Census census;
  auto addTypes = [&](mlir::TypeRange types) {
    for (auto tensor : llvm::make_filter_range(types, llvm::IsaPred<mlir::TensorType>)) {
      auto ranked = llvm::dyn_cast<mlir::RankedTensorType>(tensor);
      bool isSparse = ranked && ranked.getEncoding() &&
                      ranked.getEncoding().getDialect().getNamespace() == "sparse_tensor";
      ++census[isSparse ? "#sparse" : "#tensor"];
    }
  };
  root.walk([&](mlir::Operation *op) {
    ++ops[op->getName()];
    addTypes(op->getResultTypes());
    if (auto function = llvm::dyn_cast<mlir::FunctionOpInterface>(op)) {
      addTypes(function.getArgumentTypes());
      addTypes(function.getResultTypes());
    }
    if (mlir::OpTrait::hasElementwiseMappableTraits(op) &&
        llvm::any_of(op->getResultTypes(), llvm::IsaPred<mlir::TensorType>))
      ++census["#elementwise"];
  });
  for (auto [name, count] : ops)
    census[name.getStringRef().str()] = count;
  return census;
}

bool isLowered(mlir::Operation &op) {
  return llvm::is_contained({"llvm", "omp", "nvvm", "rocdl"}, op.getName().getDialectNamespace()) ||
         llvm::isa<mlir::ModuleOp>(op);
}

void registerPasses() {
  static const bool registered = (mlir::registerAllPasses(), true);
  (void)registered;
}

static Trial tryPass(mlir::ModuleOp module, const std::string &pass, const Guard &guard) {
  registerPasses();
  Trial trial{pass};
  mlir::ScopedDiagnosticHandler listener(module.getContext(), [&](mlir::Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == mlir::DiagnosticSeverity::Error && !trial.place)
      std::tie(trial.error, trial.place) = std::pair(diagnostic.str(), diagnostic.getLocation());
  });
  // After a crash the copy is in no state to be destroyed, so it is owned only on success.
  std::optional<std::string> crash = guard([&] {
    mlir::PassManager passes(module->getName());
    if (mlir::failed(mlir::parsePassPipeline(pass, passes, llvm::nulls())))
      return;
    mlir::OwningOpRef<mlir::ModuleOp> copy = module.clone();
    if (mlir::succeeded(passes.run(*copy)))
      trial.result = std::move(copy);
  });
  if (crash)
    trial.error = "it crashes (" + *crash + ")";
  return trial;
}

std::string Climb::pipeline() const {
  return "builtin.module(" + llvm::join(llvm::map_range(steps, std::mem_fn(&Trial::pass)), ",") +
         ")";
}

Climb climb(mlir::ModuleOp module, Level goal, const Guard &guard, llvm::ArrayRef<Rung> extra) {
  std::vector<Rung> rungs(extra);
  llvm::append_range(rungs, ladder());
  std::ranges::stable_sort(rungs, {}, &Rung::level);
  struct History {
    unsigned uses = 0;
    /// The ops that set it off when it last ran, on which it need not be tried again.
    Census seen;
  };
  std::vector<History> histories(rungs.size());

  Climb way;
  Census census = censusOf(*module);
  for (size_t index = 0; index < rungs.size() && rungs[index].level <= goal;) {
    const Rung &rung = rungs[index];
    History &history = histories[index++];
    auto relevantIn = [&](Census all) {
      std::erase_if(all, [&](const auto &entry) { return !isTriggered(rung, {entry}); });
      return all;
    };
    Census relevant = relevantIn(census);
    // A pass that cannot touch an op on tensors may well once they are buffers.
    if (!relevant.empty())
      relevant["#has tensors"] = census.contains("#tensor");
    if (relevant.empty() || history.uses == maxUses ||
        std::exchange(history.seen, relevant) == relevant)
      continue;
    Trial trial = tryPass(way.end(module), rung.pass, guard);
    if (!trial.result) {
      way.failures.push_back(std::move(trial));
    } else if (Census after = censusOf(*trial.result.get());
               relevantIn(after) != relevantIn(census) || hasGrown(census, after)) {
      census = std::move(after);
      history.seen = relevantIn(census);
      history.seen["#has tensors"] = census.contains("#tensor");
      way.steps.push_back(std::move(trial));
      ++history.uses;
      index = 0;
    }
  }
  return way;
}

std::vector<Trial> findRemovers(mlir::ModuleOp module,
                                llvm::function_ref<bool(mlir::Operation &)> isMeant,
                                const Means &means, size_t most,
                                llvm::function_ref<bool(const Trial &)> isWelcome) {
  std::string dialect;
  module.walk([&](mlir::Operation *op) {
    dialect = isMeant(*op) ? op->getName().getDialectNamespace().split('_').first.str() : dialect;
  });
  // Those that name the op's dialect are the likeliest, and the first that a user wants to hear of.
  std::vector<std::string> ordered = means.passes;
  std::ranges::stable_partition(ordered, [&](StringRef pass) { return pass.contains(dialect); });
  auto hasBody = [](mlir::Operation &op) {
    return llvm::isa<mlir::FunctionOpInterface>(op) && !op.getRegion(0).empty();
  };
  size_t before = countOps(module, isMeant), functions = countOps(module, hasBody);
  std::vector<Trial> found;
  for (const std::string &pass : ordered) {
    auto attempt = [&] {
      Trial trial = tryPass(module, pass, means.guard);
      return trial.result ? std::move(trial)
                          : tryPass(module, "func.func(" + pass + ")", means.guard);
    };
    auto helps = [&](const Trial &trial) {
      return trial.result && countOps(trial.result.get(), isMeant) < before &&
             countOps(trial.result.get(), hasBody) >= functions && (!isWelcome || isWelcome(trial));
    };
    if (!means.holdsInCopy([&] { return helps(attempt()); }))
      continue;
    if (Trial trial = attempt(); helps(trial))
      found.push_back(std::move(trial));
    if (found.size() == most)
      break;
  }
  return found;
}

mlir::Operation *findLeftover(mlir::ModuleOp end, const Climb &climb) {
  mlir::Operation *leftover = nullptr;
  auto guiltOf = [&](mlir::Operation *op) {
    bool isBlamed =
        llvm::any_of(climb.failures, [&](const Trial &each) { return each.place == op->getLoc(); });
    // An op with regions, or one that ends them, is mostly left for what is inside.
    bool isFrame = op->getNumRegions() > 0 || op->hasTrait<mlir::OpTrait::IsTerminator>();
    return std::tuple(!llvm::isa<mlir::UnrealizedConversionCastOp>(op), isBlamed, !isFrame,
                      op->getNumOperands() > 0);
  };
  end.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    if (!isLowered(*op) && (!leftover || guiltOf(op) > guiltOf(leftover)))
      leftover = op;
  });
  return leftover;
}

std::vector<Rung> scheduleRungs(const Means &means) {
  std::vector<Rung> extra;
  for (auto [triggers, schedule] : {std::pair("linalg.pack linalg.unpack", "lower_packs"),
                                    {"linalg.softmax", "decompose_softmax"}})
    extra.push_back({Level::Buffers, triggers,
                     "transform-preload-library{transform-library-paths=\"" + means.schedules +
                         "\"},transform-interpreter{entry-point=" + schedule + "}"});
  return extra;
}

Climb lowerToLlvm(mlir::ModuleOp module, const Means &means) {
  std::vector<Rung> extra = scheduleRungs(means);
  std::set<std::string> searched;
  Climb way = climb(module, Level::Llvm, means.guard, extra);
  while (mlir::Operation *leftover = findLeftover(way.end(module), way)) {
    std::string name = leftover->getName().getStringRef().str();
    if (searched.size() == maxSearches || llvm::isa<mlir::UnrealizedConversionCastOp>(leftover) ||
        !searched.insert(name).second)
      break;
    std::optional<Rung> rung = searchRung(name, module, way, means);
    if (!rung)
      break;
    extra.push_back(*rung);
    Climb other = climb(module, Level::Llvm, means.guard, extra);
    if (censusOf(*other.end(module)).contains(name) &&
        countLeftovers(other.end(module)) >= countLeftovers(way.end(module)))
      break;
    way = std::move(other);
  }
  return way;
}

} // namespace mlird::lowering
