#include "engine/analysis/report/Mismatches.h"

#include "engine/analysis/verify/Stages.h"
#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "mlir/IR/TypeUtilities.h"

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

bool differOnlyInElements(mlir::Type first, mlir::Type second) {
  auto shaped = llvm::dyn_cast<mlir::ShapedType>(first);
  return shaped ? llvm::isa<mlir::ShapedType>(second) &&
                      shaped.clone(mlir::getElementTypeOrSelf(second)) == second
                : !llvm::isa<mlir::ShapedType>(second);
}

/// In `%x = memref.load %m[] : memref<f16>`, where `%m` is a `memref<f32>`, one slip gives both
/// `%m` and `%x` a wrong type. So a use of `%x` as `f32` is right, and one as `i8` is another slip.
bool isSameSlip(const Finding &atDefinition, mlir::Type defined, mlir::Type used) {
  mlir::Type written = atDefinition.written, actual = atDefinition.value.getType();
  if (contains(written, defined) && contains(actual, used))
    return true;
  mlir::Type definedElement = mlir::getElementTypeOrSelf(defined),
             usedElement = mlir::getElementTypeOrSelf(used);
  return definedElement == usedElement
             ? !differOnlyInElements(written, actual)
             : contains(written, definedElement) && contains(actual, usedElement);
}

/// Whether a verifier's complaint goes, or changes, once the value has the type that its use wants.
bool isAboutTypeOf(ChunkState &state, const Finding &complaint, mlir::Value value,
                   mlir::Type used) {
  mlir::Type defined = value.getType();
  value.setType(used);
  Outcome outcome =
      state.context->run([&] { return runVerifier(state, *complaint.op, complaint.stage); });
  value.setType(defined);
  return outcome.diagnostics.empty() || outcome.diagnostics.front().message != complaint.message;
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
      return isSameSlip(finding, value.getType(), written) &&
             !mayBeRightUse(state, *definer, finding, depth + 1);
    // Another use that agrees with the definition confirms its type.
    return finding.op && finding.severity == Severity::Error && !holdsUse && value.use_empty() &&
           (finding.isFault() || isAboutTypeOf(state, finding, value, written));
  });
}

} // namespace mlird::engine
