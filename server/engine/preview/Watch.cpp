#include "engine/preview/Watch.h"

#include "engine/api/Pipeline.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Rewrite/PatternApplicator.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;

constexpr size_t maxFrames = 5, maxFrameBytes = 160;

} // namespace

Watch::Work Watch::workOn(mlir::Operation &op) {
  Work work{op.getName(), op.getLoc()};
  for (mlir::Operation *outer = &op; outer && !work.function; outer = outer->getParentOp())
    if (outer->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>())
      work.function = outer->getAttrOfType<mlir::StringAttr>("sym_name");
  return work;
}

Watch::Watch(Program &program) : program(program) {
  program.context.mlir.registerActionHandler(
      [this](llvm::function_ref<void()> perform, const mlir::tracing::Action &action) {
        bool isPattern = action.getTag() == mlir::ApplyPatternAction::tag;
        llvm::ArrayRef<mlir::IRUnit> units = action.getContextIRUnits();
        auto *op = units.empty() ? nullptr : llvm::dyn_cast<mlir::Operation *>(units.front());
        if (!op || (!isPattern && action.getTag() != mlir::PassExecutionAction::tag))
          return perform();
        running.push_back(workOn(*op));
        if (isPattern) {
          // The action names its pattern only in print, after a colon.
          std::string printed;
          llvm::raw_string_ostream stream(printed);
          action.print(stream);
          running.back().pattern = StringRef(printed).split(": ").second;
        }
        perform();
        lastPattern = isPattern ? std::optional(std::move(running.back())) : std::nullopt;
        running.pop_back();
      });
}

Watch::~Watch() { program.context.mlir.registerActionHandler(nullptr); }

/// MLIR does not announce a fold. But the op that crashed is most likely still there to try again.
std::optional<Watch::Work> Watch::findCrashingFold() const {
  std::optional<Work> tried;
  auto fault = platform::runGuarded([&] {
    program.module.get()->walk([&](mlir::Operation *op) {
      tried = workOn(*op);
      llvm::SmallVector<mlir::OpFoldResult> results;
      (void)op->fold(results);
      tried.reset();
    });
  });
  return fault ? tried : std::nullopt;
}

Remark Watch::blame(StringRef name, const platform::Fault &fault, std::chrono::seconds limit) {
  bool hangs = fault.kind == platform::Fault::Hang;
  std::vector<std::string> stack = platform::functionsOn(fault);
  std::optional<Work> work = running.empty() ? std::nullopt : std::optional(running.back());
  std::string doing;
  if (hangs && lastPattern && !(work && work->pattern))
    work = lastPattern;
  if (work && work->pattern)
    doing = (hangs ? ", last running " : ", running ") + describePattern(*work->pattern) + " on";
  else if (std::optional<Work> folded = !hangs && llvm::is_contained(stack, "mlir::Operation::fold")
                                            ? findCrashingFold()
                                            : std::nullopt)
    std::tie(work, doing) = std::pair(folded, ", folding");

  std::string message =
      "'" + name.str() + "' " +
      (hangs ? "timed out: it did not finish in " + std::to_string(limit.count()) + " s"
             : "crashes " + fault.culprit() + " (" + fault.cause + ")");
  if (!doing.empty())
    message += doing + " '" + work->op.getStringRef().str() + "'";
  if (work && work->function)
    message += " in @" + work->function.str();
  Remark remark = work ? program.remarkAt(work->location, message)
                       : Remark{program.index, std::nullopt, message};
  for (StringRef function : llvm::ArrayRef(stack).take_front(maxFrames))
    remark.notes.push_back({.message = "at " + function.take_front(maxFrameBytes).str()});
  remark.symptom = hangs ? hangSymptom : fault.cause + (stack.empty() ? "" : stack.front());
  remark.isCrash = !hangs;
  return remark;
}

} // namespace mlird::engine
