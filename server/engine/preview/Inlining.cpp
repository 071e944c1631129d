#include "engine/preview/Inlining.h"

#include "engine/preview/Rewrites.h"
#include "engine/preview/kept/KeptOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/Inliner.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

using mlir::CallableOpInterface;
using mlir::CallOpInterface;

/// The default of the `inline` pass.
constexpr unsigned maxInlinerRounds = 4;

CallableOpInterface calleeOf(CallOpInterface call) {
  return llvm::dyn_cast_if_present<CallableOpInterface>(call.resolveCallable());
}

mlir::Region *bodyOf(CallableOpInterface callee) {
  mlir::Region *body = callee ? callee.getCallableRegion() : nullptr;
  return body && !body->empty() ? body : nullptr;
}

bool isRecursive(CallableOpInterface callee) {
  llvm::SetVector<mlir::Operation *> reached;
  auto follow = [&](mlir::Operation *caller) {
    caller->walk([&](CallOpInterface call) {
      if (CallableOpInterface next = calleeOf(call))
        reached.insert(next);
    });
  };
  follow(callee);
  for (size_t index = 0; index < reached.size() && !reached.contains(callee); ++index)
    follow(reached[index]);
  return reached.contains(callee);
}

std::string refusalBy(mlir::Operation &op, const mlir::InlinerInterface &interfaces,
                      llvm::StringRef what) {
  return llvm::formatv(interfaces.getInterfaceFor(&op)
                           ? "the '{0}' dialect's inliner interface refuses {1} '{2}'"
                           : "the '{0}' dialect has no inliner interface to allow {1} '{2}'",
                       op.getName().getDialectNamespace(), what, op.getName().getStringRef());
}

/// Asks what `mlir::inlineCall` would ask, in its order.
std::optional<std::string> findObstacle(CallOpInterface call,
                                        const mlir::InlinerInterface &interfaces) {
  CallableOpInterface callee = calleeOf(call);
  mlir::Region *body = bodyOf(callee);
  if (!body)
    return callee ? "the callee has no body" : "the callee is not known";
  if (isRecursive(callee))
    return "the callee is recursive";
  if (!interfaces.isLegalToInline(call, callee, /*wouldBeCloned=*/true)) {
    for (auto [op, which] :
         {std::pair<mlir::Operation *, const char *>(call, "call"), {callee, "callee"}})
      if (op->hasAttr("no_inline"))
        return llvm::formatv(isKept(*op) ? "the {0} has an attribute that may forbid it"
                                         : "the {0} is marked no_inline",
                             which);
    if (isKept(*call))
      return "only its dialect's own inliner knows how to inline this callee";
    return refusalBy(*call, interfaces, "inlining this");
  }

  mlir::IRMapping mapping;
  mapping.map(body->getArguments(), call.getArgOperands());
  mlir::Region *destination = call->getParentRegion();
  if (!interfaces.isLegalToInline(destination, body, /*wouldBeCloned=*/true, mapping))
    return refusalBy(*call->getParentOp(), interfaces, "inlining into");
  std::optional<std::string> obstacle;
  body->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    if (llvm::isa<mlir::UnrealizedConversionCastOp>(op) ||
        interfaces.isLegalToInline(op, destination, /*wouldBeCloned=*/true, mapping))
      return interfaces.shouldAnalyzeRecursively(op) ? mlir::WalkResult::advance()
                                                     : mlir::WalkResult::skip();
    obstacle = refusalBy(*op, interfaces, "moving the callee's");
    return mlir::WalkResult::interrupt();
  });
  if (!obstacle && !body->hasOneBlock() && call->getParentOp()->getName() != callee->getName() &&
      call->getParentOp()->mightHaveTrait<mlir::OpTrait::SingleBlock>())
    return llvm::formatv("the callee has several blocks, and '{0}' holds only one",
                         call->getParentOp()->getName().getStringRef());
  return obstacle;
}

std::string describeCallee(CallOpInterface call) {
  auto symbol = llvm::dyn_cast_if_present<mlir::SymbolRefAttr>(call.getCallableForCallee());
  return symbol ? "to @" + symbol.getLeafReference().str() : "through a value";
}

void noteStaying(Program &program, CallOpInterface call, llvm::StringRef reason) {
  program.notes.push_back(program.remarkAt(call.getLoc(), "the call " + describeCallee(call) +
                                                              " stays: " + reason.str()));
}

Remark remarkOnInlining(const Program &program, CallOpInterface call) {
  return program.remarkAt(call.getLoc(), "the call " + describeCallee(call) + " is inlined");
}

/// MLIR's `inline` pass, which also tells the program of each call and each simplification.
class AnnouncingInliner : public mlir::PassWrapper<AnnouncingInliner, mlir::OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AnnouncingInliner)
  explicit AnnouncingInliner(Program &program) : program(program) {}

  void runOnOperation() override {
    auto recorder = program.onRewrite ? makeRecorder(program) : nullptr;
    mlir::InlinerConfig config(
        [&](mlir::OpPassManager &passes) { passes.addPass(makeCanonicalizer(recorder.get())); },
        maxInlinerRounds);
    config.setCloneCallback([&, clone = config.getCloneCallback()](auto &&...arguments) {
      inlined = considered;
      clone(arguments...);
    });
    auto simplify = [&](mlir::Pass &, mlir::OpPassManager &passes, mlir::Operation *op) {
      announceInlined();
      return runPipeline(passes, op);
    };
    auto consider = [&](const mlir::Inliner::ResolvedCall &next) {
      announceInlined();
      considered = remarkOnInlining(program, next.call);
      return true;
    };
    if (mlir::failed(mlir::Inliner(getOperation(), getAnalysis<mlir::CallGraph>(), *this,
                                   getAnalysisManager(), simplify, config, consider)
                         .doInlining()))
      return signalPassFailure();
    announceInlined();
  }

private:
  /// The inliner does not say when it is done with a call, but it is when it asks for anything
  /// else.
  void announceInlined() {
    if (std::optional<Remark> last = std::exchange(inlined, std::nullopt))
      program.announce(*last);
  }

  Program &program;
  std::optional<Remark> considered, inlined;
};

bool tryInline(Program &program, CallOpInterface call, mlir::InlinerInterface &interfaces) {
  CallableOpInterface callee = calleeOf(call);
  if (findObstacle(call, interfaces) ||
      mlir::failed(mlir::inlineCall(interfaces, mlir::InlinerConfig().getCloneCallback(), call,
                                    callee, bodyOf(callee))))
    return false;
  Remark inlined = remarkOnInlining(program, call);
  call.erase();
  program.announce(inlined);
  return true;
}

llvm::SmallVector<CallOpInterface> callsIn(mlir::Operation *op) {
  llvm::SmallVector<CallOpInterface> calls;
  op->walk([&](CallOpInterface call) { calls.push_back(call); });
  return calls;
}

} // namespace

bool inlineCalls(Program &program) {
  for (mlir::Operation *target : program.targets) {
    if (llvm::isa<mlir::ModuleOp>(target)) {
      mlir::PassManager passes(target->getName());
      passes.enableVerifier(false);
      passes.addPass(std::make_unique<AnnouncingInliner>(program));
      if (mlir::failed(passes.run(target)))
        return false;
    }
    mlir::InlinerInterface interfaces(&program.context.mlir);
    if (auto call = llvm::dyn_cast<CallOpInterface>(target)) {
      if (tryInline(program, call, interfaces))
        continue;
    } else if (!llvm::isa<mlir::ModuleOp>(target)) {
      // What is inlined may bring calls of its own. Recursive callees stay, so this ends.
      for (bool changed = true; std::exchange(changed, false);)
        for (CallOpInterface inner : callsIn(target))
          changed |= tryInline(program, inner, interfaces);
    }
    for (CallOpInterface call : callsIn(target))
      noteStaying(program, call,
                  findObstacle(call, interfaces).value_or("MLIR's inliner leaves it"));
  }
  return true;
}

} // namespace mlird::engine
