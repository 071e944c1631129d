#include "engine/preview/WhyNot.h"

#include "engine/api/Pipeline.h"
#include "engine/preview/Rewrites.h"
#include "engine/preview/kept/KeptOps.h"
#include "llvm/ADT/MapVector.h"

namespace mlird::engine {
namespace {

/// Hears what the canonicalizer does with one op.
class Follower : public mlir::RewriterBase::Listener {
public:
  explicit Follower(mlir::Operation *op) : followed(op) {}

  void notifyPatternBegin(const mlir::Pattern &pattern, mlir::Operation *op) override {
    running = &pattern;
    isOnFollowed = op == followed;
    reason.clear();
  }
  void notifyMatchFailure(mlir::Location location,
                          llvm::function_ref<void(mlir::Diagnostic &)> explain) override {
    if (!isOnFollowed)
      return;
    mlir::Diagnostic said(location, mlir::DiagnosticSeverity::Remark);
    explain(said);
    reason = said.str();
  }
  void notifyPatternEnd(const mlir::Pattern &pattern, mlir::LogicalResult status) override {
    // The last try counts: by then its operands are simplified too.
    if (isOnFollowed && mlir::failed(status))
      tries[&pattern] = {describePattern(pattern.getDebugName()),
                         classOfPattern(pattern.getDebugName()), reason};
    else if (isOnFollowed)
      noteChange("");
    running = nullptr;
    isOnFollowed = false;
  }
  void notifyOperationReplaced(mlir::Operation *op, mlir::ValueRange) override {
    if (op == followed)
      noteChange("folds");
    isReplacing = true;
  }
  void notifyOperationModified(mlir::Operation *op) override {
    foldsInPlace |= op == followed && !running && !isReplacing;
  }
  void notifyOperationErased(mlir::Operation *op) override {
    isReplacing = false;
    if (op != followed)
      return;
    noteChange("is removed, since nothing needs it");
    followed = nullptr;
  }

  std::string change;
  bool foldsInPlace = false;
  llvm::MapVector<const mlir::Pattern *, Simplifications::Try> tries;

private:
  void noteChange(StringRef unlessByPattern) {
    if (change.empty())
      change = running ? "is rewritten by " + describePattern(running->getDebugName())
                       : unlessByPattern.str();
  }

  mlir::Operation *followed;
  const mlir::Pattern *running = nullptr;
  bool isOnFollowed = false;
  /// The users of an op that folds are modified too.
  bool isReplacing = false;
  std::string reason;
};

} // namespace

Simplifications findSimplifications(const Environment &environment, const WhyNot &request) {
  Program &program = *new Program(environment, 0);
  if (std::optional<Remark> error = program.load(request.piece))
    return {error};
  if (program.targets.empty())
    return {Remark{.message = "MLIR sees no op here"}};
  mlir::Operation *op = program.targets.front();
  Simplifications result{.op = writtenNameOf(*op).str()};
  Follower follower(op);
  result.refusal =
      program.run("canonicalize", [&] { return runCanonicalizer(program.shown(), follower); });
  result.change = follower.change;
  result.foldsInPlace = follower.foldsInPlace;
  if (result.change.empty())
    llvm::append_range(result.tries, llvm::make_second_range(follower.tries));
  return result;
}

} // namespace mlird::engine
