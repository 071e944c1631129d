#include "engine/preview/Stages.h"

#include "dialect/lowering/Climb.h"
#include "engine/api/Pipeline.h"
#include "engine/preview/Inlining.h"
#include "engine/preview/Rewrites.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;
using Nesting = mlir::OpPassManager::Nesting;

/// As in `mlir-opt`, passes find their own ops unless the pipeline says where each runs.
Nesting nestingOf(StringRef pipeline) {
  return withoutAnchor(pipeline) == pipeline ? Nesting::Implicit : Nesting::Explicit;
}

/// MLIR shows only to subclasses which ops a pass can run on.
struct Scheduling : mlir::Pass {
  static bool allows(mlir::Pass &pass, mlir::Operation *op) {
    bool (mlir::Pass::*ask)(mlir::Operation *) const = &Scheduling::canScheduleOn;
    return (pass.*ask)(op);
  }
};

/// MLIR's parser of pipelines never nests a pass by itself, so a pass with no anchor is added as
/// its flag would be. A pass for any kind of function, such as `affine-loop-unroll`, cannot run on
/// the module even then. Given `module`, this finds that out and runs it on the module's functions.
bool addStep(const PipelineStep &step, mlir::OpPassManager &passes, llvm::raw_ostream &errors,
             mlir::Operation *module = nullptr) {
  const mlir::PassRegistryEntry *entry = mlir::PassPipelineInfo::lookup(step.pass);
  if (!entry)
    entry = mlir::PassInfo::lookup(step.pass);
  bool isFlag = entry && passes.getNesting() == Nesting::Implicit && !step.isNested() &&
                (step.text == step.pass || step.text.ends_with('}'));
  if (!isFlag)
    return mlir::succeeded(mlir::parsePassPipeline(step.text, passes, errors));
  auto addTo = [&](mlir::OpPassManager &manager) {
    return mlir::succeeded(
        entry->addToPipeline(manager, step.options(), [&](const llvm::Twine &message) {
          errors << message;
          return mlir::failure();
        }));
  };
  mlir::OpPassManager trial(mlir::ModuleOp::getOperationName(), Nesting::Implicit);
  if (!addTo(trial))
    return false;
  bool needsNesting = module && trial.size() == 1 && !trial.begin()->getOpName() &&
                      !Scheduling::allows(*trial.begin(), module);
  return addTo(needsNesting ? passes.nestAny() : passes);
}

std::string scheduleOf(const PipelineStep &step) {
  StringRef entry = step.options().trim();
  if (step.pass != "transform-interpreter" || step.isNested())
    return "";
  // Its other options change what is run, or on what.
  return entry.empty()                                                 ? "__transform_main"
         : entry.consume_front("entry-point=") && !entry.contains(' ') ? entry.str()
                                                                       : "";
}

} // namespace

std::optional<std::string> checkPipeline(StringRef pipeline) {
  lowering::registerPasses();
  for (const PipelineStep &step : splitPipeline(pipeline)) {
    std::string message;
    llvm::raw_string_ostream stream(message);
    bool parsed = false;
    auto fault = platform::runGuarded([&] {
      mlir::OpPassManager passes(mlir::ModuleOp::getOperationName(), nestingOf(pipeline));
      parsed = addStep(step, passes, stream);
    });
    if (parsed)
      continue;
    // MLIR follows its complaint with an excerpt, and has none for the value of an option.
    StringRef complaint = fault ? StringRef(fault->cause) : StringRef(message).split('\n').first;
    if (complaint.contains("error: "))
      complaint = complaint.split("error: ").second;
    return "bad pipeline: " + (complaint.trim().empty()
                                   ? "the options of '" + step.text + "' are wrong"
                                   : complaint.str());
  }
  return std::nullopt;
}

std::vector<Stage> stagesOf(const Transform &request) {
  switch (request.kind) {
  case TransformKind::Fold:
    return {{"fold", fold}};
  case TransformKind::Canonicalize:
    return {{"canonicalize", canonicalize}};
  case TransformKind::Inline:
    return {{"inline", inlineCalls}};
  case TransformKind::Pipeline:
  case TransformKind::Isa:
  case TransformKind::Lower:
    break;
  }
  std::vector<Stage> stages;
  for (const PipelineStep &step : splitPipeline(request.pipeline)) {
    auto run = [step, nesting = nestingOf(request.pipeline)](Program &program) {
      mlir::PassManager passes(program.module.get()->getName(), nesting);
      passes.enableVerifier(false);
      return addStep(step, passes, llvm::nulls(), *program.module) &&
             mlir::succeeded(passes.run(*program.module));
    };
    stages.push_back({step.pass, run, scheduleOf(step)});
  }
  return stages;
}

} // namespace mlird::engine
