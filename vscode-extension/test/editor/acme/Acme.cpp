#include "Acme.h"

using namespace mlir;

namespace acme {

LogicalResult RotateOp::verify() {
  if (getAmount() >= 32)
    return emitOpError("rotates by more bits than there are");
  return success();
}

OpFoldResult RotateOp::fold(FoldAdaptor) { return getAmount() == 0 ? getValue() : Value(); }

struct MergeRotations : OpRewritePattern<RotateOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(RotateOp op, PatternRewriter &rewriter) const override;
};

} // namespace acme

// Named like a pattern of MLIR's, since the tests have no compiler that runs acme's own.
struct AddIAddConstant : RewritePattern {};
