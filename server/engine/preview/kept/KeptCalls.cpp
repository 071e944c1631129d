#include "engine/preview/kept/KeptCalls.h"

#include "engine/preview/kept/KeptOps.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SetVector.h"

namespace mlird::engine {
namespace {

llvm::SmallVector<mlir::Operation *> callsIn(mlir::Operation &op) {
  llvm::SmallVector<mlir::Operation *> calls;
  op.walk([&](mlir::Operation *each) {
    if (isKept(*each) && each->hasAttr(callsRole))
      calls.push_back(each);
  });
  return calls;
}

mlir::Operation *calleeOf(mlir::Operation &call) {
  for (mlir::Operation *inner = &call; inner->getBlock(); inner = inner->getParentOp())
    for (mlir::Operation &each : *inner->getBlock())
      if (isKept(each) && each.getAttr(definesRole) == call.getAttr(callsRole))
        return &each;
  return nullptr;
}

bool isRecursive(mlir::Operation &callee) {
  llvm::SetVector<mlir::Operation *> reached;
  reached.insert(&callee);
  for (size_t index = 0; index < reached.size(); ++index)
    for (mlir::Operation *call : callsIn(*reached[index]))
      if (mlir::Operation *next = calleeOf(*call); next && !reached.insert(next) && next == &callee)
        return true;
  return false;
}

/// Empty if there is none.
llvm::StringRef findObstacle(mlir::Operation &call) {
  mlir::Operation *callee = calleeOf(call);
  if (!callee || callee->getNumRegions() != 1 || callee->getRegion(0).empty())
    return "the callee has no body here";
  if (isRecursive(*callee))
    return "the callee is recursive";
  mlir::Block &body = callee->getRegion(0).front();
  bool isPlain = callee->getRegion(0).hasOneBlock() && !body.empty() &&
                 body.back().hasAttr(returnsRole) &&
                 body.back().getNumOperands() == call.getNumResults() &&
                 body.getNumArguments() == call.getNumOperands();
  return isPlain ? "" : "only its dialect's own inliner knows how to inline this callee";
}

/// A value whose type nobody has needed so far has `none`, and takes that of the one it replaces.
mlir::Value inPlaceOf(mlir::Value replaced, mlir::Value value) {
  if (llvm::isa<mlir::NoneType>(value.getType()))
    value.setType(replaced.getType());
  return value;
}

void inlineCall(mlir::Operation &call) {
  mlir::Block &body = calleeOf(call)->getRegion(0).front();
  mlir::IRMapping mapping;
  for (auto [argument, operand] : llvm::zip(body.getArguments(), call.getOperands()))
    mapping.map(argument, inPlaceOf(argument, operand));
  for (mlir::Operation &op : llvm::drop_end(body))
    call.getBlock()->getOperations().insert(call.getIterator(), op.clone(mapping));
  for (auto [result, returned] : llvm::zip(call.getResults(), body.back().getOperands()))
    result.replaceAllUsesWith(inPlaceOf(result, mapping.lookupOrDefault(returned)));
  call.erase();
}

} // namespace

bool inlineKeptCalls(Program &program, mlir::Operation &target) {
  bool isCall = isKept(target) && target.hasAttr(callsRole);
  // What is inlined may bring calls of its own. Recursive callees stay, so this ends.
  for (bool changed = true; std::exchange(changed, false);)
    for (mlir::Operation *call : callsIn(target))
      if (findObstacle(*call).empty()) {
        inlineCall(*call);
        changed = true;
        if (isCall)
          return true;
      }
  for (mlir::Operation *call : callsIn(target))
    program.notes.push_back(program.remarkAt(
        call->getLoc(),
        ("the call to " + call->getAttrOfType<mlir::StringAttr>(callsRole).getValue() +
         " stays: " + findObstacle(*call))
            .str()));
  return false;
}

} // namespace mlird::engine
