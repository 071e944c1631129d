#include "engine/analysis/report/Mismatches.h"

#include "engine/analysis/verify/Stages.h"

namespace mlird::engine {
namespace {

/// Definitions can form a circle, and a chain of mismatches can be as long as the text.
constexpr unsigned maxDepth = 8;

bool contains(mlir::Type whole, mlir::Type part) {
  return whole
      .walk([&](mlir::Type each) {
        return each == part ? mlir::WalkResult::interrupt() : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

/// Whether a verifier passes the op that defines a value, if the value has another type.
bool passesWith(ChunkState &state, mlir::Operation &op, Finding::Stage stage, mlir::Value value,
                mlir::Type type) {
  mlir::Type defined = value.getType();
  value.setType(type);
  bool passes = state.context->run([&] { return runVerifier(state, op, stage); }).succeeded;
  value.setType(defined);
  return passes;
}

/// In `%x = memref.load %m[] : memref<f16>`, where `%m` is a `memref<f32>`, one slip gives both
/// `%m` and `%x` a wrong type. So a use of `%x` as `f32` is right, and one as `i8` is another slip.
bool isSameSlip(ChunkState &state, const Node &definer, const Finding &atDefinition,
                mlir::Value value, mlir::Type used) {
  bool looksAlike = contains(atDefinition.written, value.getType()) &&
                    contains(atDefinition.value.getType(), used);
  mlir::Operation *op = value.getDefiningOp();
  // With regions, the slip is also in their arguments and terminators.
  if (!op || op->getNumRegions() != 0)
    return looksAlike;

  // Gives the op its real operands, and sees which type its result must have then.
  llvm::SmallVector<std::pair<mlir::OpOperand *, mlir::Value>> placeholders;
  for (const LooseUse &use : definer.read().looseUses) {
    auto values = valuesOf(syntax::findValue(use.name, definer.item, findArgument));
    if (use.number < values.size()) {
      placeholders.emplace_back(use.operand, use.operand->get());
      use.operand->set(values[use.number]);
    }
  }
  bool isSame = !passesWith(state, *op, Finding::OpVerifier, value, value.getType()) &&
                (looksAlike || passesWith(state, *op, Finding::OpVerifier, value, used));
  for (auto [operand, placeholder] : placeholders)
    operand->set(placeholder);
  return isSame;
}

} // namespace

bool mayBeRightUse(ChunkState &state, const Node &user, const Finding &mismatch, unsigned depth) {
  mlir::Value value = mismatch.value;
  mlir::Type written = mismatch.written;
  if (mayBeSameType(value.getType(), written))
    return true;
  const Node *definer = nodeOf(value.getLoc());
  if (!definer || definer == &user || depth > maxDepth)
    return false;
  // An op may hold the use, and have an error because of it. The two must not hide each other.
  bool holdsUse = definer->item.range().covers(user.item.range());
  return llvm::any_of(definer->read().findings, [&](const Finding &finding) {
    if (finding.code == Code::Redefinition)
      return finding.place.range(state.tree.text()) == definitionOf(value).first.range();
    if (finding.code == Code::TypeMismatch)
      return isSameSlip(state, *definer, finding, value, written) &&
             !mayBeRightUse(state, *definer, finding, depth + 1);
    // Another use that agrees with the definition confirms its type.
    return finding.op && finding.severity == Severity::Error && !holdsUse && value.use_empty() &&
           (finding.isFault() || passesWith(state, *finding.op, finding.stage, value, written));
  });
}

} // namespace mlird::engine
