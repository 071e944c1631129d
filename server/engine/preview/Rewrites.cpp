#include "engine/preview/Rewrites.h"

#include "engine/api/Pipeline.h"
#include "engine/preview/kept/KeptOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/FoldUtils.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/Passes.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;

/// Folders that undo each other would never finish.
constexpr int maxFoldRounds = 10;

bool isConstant(mlir::Operation *op) { return op->hasTrait<mlir::OpTrait::ConstantLike>(); }
bool isIsolated(mlir::Operation *op) { return op->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>(); }

/// Notes each pattern and fold that changes something, and hands names on to new constants.
class Recorder : public mlir::RewriterBase::Listener {
public:
  explicit Recorder(Program &program) : program(program) {}

  void notifyPatternBegin(const mlir::Pattern &, mlir::Operation *op) override {
    rewritten = remarkOn(op, "");
  }
  void notifyPatternEnd(const mlir::Pattern &pattern, mlir::LogicalResult status) override {
    if (mlir::succeeded(status)) {
      rewritten->message += "is rewritten by " + describePattern(pattern.getDebugName());
      rewritten->pattern = classOfPattern(pattern.getDebugName());
      program.announce(program.notes.emplace_back(*rewritten));
    }
    rewritten.reset();
    replaced = nullptr;
  }
  void notifyOperationReplaced(mlir::Operation *op, mlir::ValueRange values) override {
    for (mlir::Value value : values) {
      mlir::Operation *constant = value ? value.getDefiningOp() : nullptr;
      if (constant && isConstant(constant) && !program.writtenFor(*constant))
        constant->setLoc(op->getLoc());
      if (constant && op->use_empty())
        wanted.insert(constant);
    }
    replaced = op;
    if (!rewritten)
      program.notes.push_back(remarkOn(op, isConstant(op) ? "repeats another constant" : "folds"));
  }
  void notifyOperationModified(mlir::Operation *op) override {
    if (!rewritten && !replaced && program.onRewrite)
      program.announce(remarkOn(op, "changes in place"));
  }
  void notifyOperationErased(mlir::Operation *op) override {
    bool hasFolded = !rewritten && std::exchange(replaced, nullptr) == op;
    bool isDead = !rewritten && !hasFolded && !op->hasTrait<mlir::OpTrait::IsTerminator>();
    if (isDead && !isConstant(op))
      program.notes.push_back(remarkOn(op, "is removed as dead code"));
    if ((hasFolded || isDead) && !isConstant(op))
      program.announce(program.notes.back(), op);
    wanted.erase(op);
    pending.erase(op);
  }

  Remark remarkOn(mlir::Operation *op, StringRef what) const {
    Remark remark = program.remarkAt(op->getLoc(), ("'" + writtenNameOf(*op) + "' " + what).str());
    if (const Written *source = program.writtenFor(*op))
      remark.offset = source->offset;
    return remark;
  }

  /// Constants that stay although nothing uses them, since nothing used what they stand for.
  llvm::DenseSet<mlir::Operation *> wanted;
  /// The ops still to be visited, which have not been erased.
  llvm::DenseSet<mlir::Operation *> pending;

private:
  Program &program;
  std::optional<Remark> rewritten;
  mlir::Operation *replaced = nullptr;
};

/// The targets and all that is in them, but not a function or module that is itself a target.
std::vector<mlir::Operation *> opsToRewrite(const Program &program) {
  std::vector<mlir::Operation *> ops;
  for (mlir::Operation *target : program.targets)
    target->walk([&](mlir::Operation *op) {
      if (op != target || !isIsolated(op))
        ops.push_back(op);
    });
  return ops;
}

/// Tells the folder of the constants around a few ops that it should reuse: those that it would not
/// move, and those that one of the ops repeats.
void offerConstants(const Program &program, mlir::OperationFolder &folder) {
  mlir::Operation *first = program.targets.front();
  if (isIsolated(first))
    return;
  std::vector<mlir::Operation *> constants;
  first->getParentWithTrait<mlir::OpTrait::IsIsolatedFromAbove>()->walk([&](mlir::Operation *op) {
    if (!isConstant(op))
      return;
    bool leads =
        op->getBlock()->isEntryBlock() && isIsolated(op->getParentOp()) &&
        (!op->getPrevNode() || (!constants.empty() && op->getPrevNode() == constants.back()));
    auto repeats = [&](mlir::Operation *other) {
      return other->getName() == op->getName() &&
             other->getAttrDictionary() == op->getAttrDictionary() &&
             other->getResultTypes() == op->getResultTypes();
    };
    if (llvm::any_of(program.targets,
                     [&](mlir::Operation *target) { return target != op && repeats(target); }) ||
        (leads && llvm::none_of(constants, repeats)))
      constants.push_back(op);
  });
  for (mlir::Operation *constant : constants)
    folder.insertKnownConstant(constant);
}

/// The pass has other defaults than the driver.
mlir::GreedyRewriteConfig configOfPass(mlir::RewriterBase::Listener *listener) {
  return mlir::GreedyRewriteConfig()
      .setUseTopDownTraversal()
      .setRegionSimplificationLevel(mlir::GreedySimplifyRegionLevel::Normal)
      .setListener(listener);
}

} // namespace

std::unique_ptr<mlir::RewriterBase::Listener> makeRecorder(Program &program) {
  return std::make_unique<Recorder>(program);
}

std::unique_ptr<mlir::Pass> makeCanonicalizer(mlir::RewriterBase::Listener *listener) {
  return mlir::createCanonicalizerPass(configOfPass(listener));
}

bool runCanonicalizer(mlir::Operation *isolated, mlir::RewriterBase::Listener &listener) {
  mlir::PassManager passes(isolated->getName());
  passes.enableVerifier(false);
  passes.addPass(makeCanonicalizer(&listener));
  return mlir::succeeded(passes.run(isolated));
}

bool fold(Program &program) {
  Recorder recorder(program);
  mlir::OperationFolder folder(&program.context.mlir, &recorder);
  std::vector<mlir::Operation *> ops = opsToRewrite(program);
  recorder.pending.insert_range(ops);
  mlir::Operation *shown = program.shown();
  shown->walk([&](mlir::Operation *op) {
    if (isConstant(op) && op->use_empty())
      recorder.wanted.insert(op);
  });
  offerConstants(program, folder);

  bool changed = true;
  for (int round = 0; changed && round < maxFoldRounds; ++round) {
    changed = false;
    for (mlir::Operation *op : ops) {
      if (!recorder.pending.contains(op))
        continue;
      if (isConstant(op)) {
        folder.insertKnownConstant(op);
        continue;
      }
      bool inPlace = false;
      changed |= mlir::succeeded(folder.tryToFold(op, &inPlace, maxFoldRounds));
      if (inPlace)
        program.notes.push_back(recorder.remarkOn(op, "folds in place"));
    }
  }
  shown->walk([&](mlir::Operation *op) {
    if (isConstant(op) && op->use_empty() && !recorder.wanted.contains(op))
      op->erase();
  });
  return true;
}

bool canonicalize(Program &program) {
  mlir::MLIRContext *context = &program.context.mlir;
  Recorder recorder(program);
  if (llvm::all_of(program.targets, isIsolated))
    return llvm::all_of(program.targets, [&](mlir::Operation *target) {
      return runCanonicalizer(target, recorder);
    });

  mlir::RewritePatternSet patterns(context);
  for (mlir::Dialect *dialect : context->getLoadedDialects())
    dialect->getCanonicalizationPatterns(patterns);
  for (mlir::RegisteredOperationName name : context->getRegisteredOperations())
    name.getCanonicalizationPatterns(patterns, context);
  std::vector<mlir::Operation *> ops = opsToRewrite(program);
  recorder.pending.insert_range(ops);
  mlir::OperationFolder folder(context, &recorder);
  if (llvm::any_of(program.targets, isConstant))
    offerConstants(program, folder);
  llvm::erase_if(ops, [&](mlir::Operation *op) { return !recorder.pending.contains(op); });
  mlir::GreedyRewriteConfig config = configOfPass(&recorder);
  config.setStrictness(mlir::GreedyRewriteStrictness::ExistingAndNewOps);
  // Like the pass, it does not fail for want of a fixed point.
  (void)mlir::applyOpPatternsGreedily(ops, std::move(patterns), config);
  return true;
}

} // namespace mlird::engine
