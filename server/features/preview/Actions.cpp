#include "features/preview/Actions.h"

#include "features/Addons.h"
#include "features/preview/Scope.h"
#include "features/run/RunFunction.h"

namespace mlird::features {

std::string nameInTitle(const Item &function) {
  return function.symbol() ? function.symbol()->str().str()
                           : "this " + function.opName().rsplit('.').second.str();
}

std::vector<PreviewAction> previewActions(const Snapshot &snapshot, ArrayRef<Problem> problems,
                                          Range range, const Addons &addons) {
  std::vector<PreviewAction> actions;
  auto addRewrites = [&](const std::string &subject, Range where) {
    actions.push_back({"fold " + subject, TransformKind::Fold, where});
    actions.push_back({"canonicalize " + subject, TransformKind::Canonicalize, where});
  };
  Scope scope = scopeOf(snapshot, range);
  if (scope.focus && llvm::any_of(problems, [&](const Problem &problem) {
        return problem.isError() && scope.focus->range().covers(problem.range);
      }))
    return actions;
  const project::KnownCompiler *compiler = snapshot.compiler();
  if (scope.ops.size() > 1) {
    Range selection = scope.ops.front()->range().joinedWith(scope.ops.back()->range());
    if (hasCalls(snapshot, scope.ops))
      actions.push_back({"inline the selected calls", TransformKind::Inline, selection});
    addRewrites("the selection", selection);
  } else if (!scope.ops.empty() && scope.ops.front() != scope.focus &&
             (scope.ops.front()->traits().known || compiler)) {
    const Item &op = *scope.ops.front();
    if (isCall(snapshot, op))
      actions.push_back({"inline this call", TransformKind::Inline, op.nameRange()});
    // A project's op has its folder and patterns in C++.
    if (compiler || !op.traits().foreign || !op.regions.empty())
      addRewrites("this op", op.nameRange());
  }

  if (Item *focus = scope.focus; focus && !focus->regions.empty()) {
    std::string name = nameInTitle(*focus);
    if (hasCalls(snapshot, focus))
      actions.push_back({"inline all calls in " + name, TransformKind::Inline, focus->nameRange()});
    addRewrites(name, focus->nameRange());
    if (isRunnable(snapshot, *focus) && focus->opName() != "gpu.func" &&
        mayBeLowered(snapshot, *focus))
      actions.push_back({"lower " + name + " to LLVM", TransformKind::Lower, focus->nameRange()});
    for (auto offer : addons.previews)
      if (std::optional<PreviewAction> action = offer(snapshot, *focus, range))
        actions.push_back(std::move(*action));
  }
  return actions;
}

} // namespace mlird::features
