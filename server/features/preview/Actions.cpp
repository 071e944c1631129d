#include "features/preview/Actions.h"

#include "features/preview/Scope.h"

namespace mlird::features {

namespace {

bool isDeviceCode(const Document &document, const Item &function, Range range) {
  const Item *op = document.tree().itemAt(range.begin);
  bool found = !document.settings().chip.empty() || (op && op->opName().starts_with("amdgpu."));
  for (const Item *around = &function; around; around = around->parent())
    found |= around->opName() == "gpu.module";
  return found;
}

} // namespace

std::vector<PreviewAction> previewActions(const Document &document, Range range, bool mayUseTool) {
  std::vector<PreviewAction> actions;
  auto addRewrites = [&](const std::string &subject, Range where) {
    actions.push_back({"fold " + subject, TransformKind::Fold, where});
    actions.push_back({"canonicalize " + subject, TransformKind::Canonicalize, where});
  };
  Scope scope = scopeOf(document, range);
  if (scope.focus && llvm::any_of(document.problems(), [&](const Problem &problem) {
        return problem.severity == Severity::Error && scope.focus->range().covers(problem.range);
      }))
    return actions;
  // A tool can only transform a whole function.
  bool throughTool = mayUseTool && !document.settings().optTool.empty();
  if (throughTool)
    scope.ops.clear();
  if (scope.ops.size() > 1) {
    Range selection = scope.ops.front()->range().joinedWith(scope.ops.back()->range());
    if (hasCalls(document, scope.ops))
      actions.push_back({"inline the selected calls", TransformKind::Inline, selection});
    addRewrites("the selection", selection);
  } else if (!scope.ops.empty() && scope.ops.front() != scope.focus &&
             scope.ops.front()->traits().known) {
    const Item &op = *scope.ops.front();
    if (isCall(document, op))
      actions.push_back({"inline this call", TransformKind::Inline, op.nameRange()});
    addRewrites("this op", op.nameRange());
  }

  if (Item *focus = scope.focus; focus && !focus->regions.empty()) {
    std::string name = focus->symbol() ? focus->symbol()->str().str()
                                       : "this " + focus->opName().rsplit('.').second.str();
    if (hasCalls(document, focus) || (throughTool && !engineCanParse(*focus)))
      actions.push_back({"inline all calls in " + name, TransformKind::Inline, focus->nameRange()});
    addRewrites(name, focus->nameRange());
    if (isDeviceCode(document, *focus, range))
      actions.push_back({"AMD assembly of " + name, TransformKind::Isa, focus->nameRange()});
  }
  return actions;
}

} // namespace mlird::features
