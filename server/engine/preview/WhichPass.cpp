#include "engine/preview/WhichPass.h"

#include "engine/preview/Lowering.h"
#include "engine/preview/kept/KeptOps.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace mlird::engine {

PassesForOp findPassesForOp(const Environment &environment, const WhichPass &request) {
  constexpr size_t maxPasses = 12;
  Program &program = *new Program(environment, 0);
  if (std::optional<Remark> error = program.load(request.piece))
    return {error};
  mlir::Operation &op = *program.targets.front();
  PassesForOp result{.op = writtenNameOf(op).str()};
  const Written *record = program.writtenAt(op.getLoc());
  mlir::OperationName name = op.getName();
  auto isFromOp = [&](mlir::Operation &each) { return program.writtenAt(each.getLoc()) == record; };
  auto isMeant = [&](mlir::Operation &each) { return each.getName() == name && isFromOp(each); };
  auto hasIt = [&](mlir::ModuleOp module) {
    return module
        .walk([&](mlir::Operation *each) {
          return isMeant(*each) ? mlir::WalkResult::interrupt() : mlir::WalkResult::advance();
        })
        .wasInterrupted();
  };

  auto opsMadeBy = [&](const lowering::Trial &trial) {
    std::set<std::string> makes;
    trial.result.get().walk([&](mlir::Operation *each) {
      if (isFromOp(*each) && !llvm::isa<mlir::UnrealizedConversionCastOp>(each) &&
          (!each->hasTrait<mlir::OpTrait::IsTerminator>() || each->getNumSuccessors() > 0))
        makes.insert(each->getName().getStringRef().str());
    });
    return std::vector(makes.begin(), makes.end());
  };

  lowering::Means means = meansOfLowering(environment);
  // Any pass that tidies up removes an op that is dead, or folds; one that lowers it names its
  // dialect, or makes ops of it.
  for (const lowering::Trial &trial :
       lowering::findRemovers(*program.module, isMeant, means, maxPasses))
    if (std::vector<std::string> makes = opsMadeBy(trial);
        !makes.empty() || StringRef(trial.pass).contains(name.getDialectNamespace()))
      result.passes.push_back({trial.pass, makes});

  // The way to LLVM may have a pass that needs options, or others before it. That one comes first.
  lowering::Climb way = lowering::lowerToLlvm(*program.module, means);
  auto remover = llvm::find_if(
      way.steps, [&](const lowering::Trial &step) { return !hasIt(step.result.get()); });
  if (remover == way.steps.end())
    return result;
  auto known =
      llvm::find_if(result.passes, [&](auto &each) { return each.pipeline == remover->pass; });
  if (known != result.passes.end()) {
    std::rotate(result.passes.begin(), known, known + 1);
  } else {
    std::string before = llvm::join(llvm::map_range(llvm::make_range(way.steps.begin(), remover),
                                                    std::mem_fn(&lowering::Trial::pass)),
                                    ",");
    if (result.passes.empty())
      result.before = std::exchange(before, "");
    result.passes.insert(
        result.passes.begin(),
        {before + (before.empty() ? "" : ",") + remover->pass, opsMadeBy(*remover)});
  }
  return result;
}

} // namespace mlird::engine
