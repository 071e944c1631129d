#include "Lane.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/InliningUtils.h"

#include "LaneDialect.cpp.inc"
#define GET_OP_CLASSES
#include "LaneOps.cpp.inc"

namespace lane {
namespace {

constexpr uint32_t waveSize = 64;

struct Inliner : mlir::DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(mlir::Operation *, mlir::Region *, bool, mlir::IRMapping &) const override {
    return true;
  }
};

struct SplitShuffles : mlir::PassWrapper<SplitShuffles, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SplitShuffles)

  llvm::StringRef getArgument() const override { return "lane-split-shuffles"; }
  llvm::StringRef getDescription() const override {
    return "Split each shuffle into one for each bit of its mask";
  }

  void runOnOperation() override {
    getOperation()->walk([](ShuffleOp shuffle) {
      mlir::OpBuilder builder(shuffle);
      mlir::Value value = shuffle.getValue();
      for (uint32_t bit = 1; bit < waveSize; bit *= 2)
        if (shuffle.getMask() & bit)
          value = ShuffleOp::create(builder, shuffle.getLoc(), value, bit);
      shuffle.replaceAllUsesWith(value);
      shuffle.erase();
    });
  }
};

} // namespace

void LaneDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "LaneOps.cpp.inc"
      >();
  addInterfaces<Inliner>();
}

mlir::Operation *LaneDialect::materializeConstant(mlir::OpBuilder &builder, mlir::Attribute value,
                                                  mlir::Type type, mlir::Location location) {
  auto typed = llvm::dyn_cast<mlir::TypedAttr>(value);
  return typed ? ConstantOp::create(builder, location, type, typed) : nullptr;
}

mlir::OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }

llvm::LogicalResult ShuffleOp::verify() {
  if (getMask() >= waveSize)
    return emitOpError() << "mask " << getMaskAttr().getInt() << " reaches outside the wave of "
                         << waveSize << " lanes";
  return mlir::success();
}

mlir::OpFoldResult ShuffleOp::fold(FoldAdaptor adaptor) {
  if (getMask() == 0)
    return getValue();
  // Every lane has the same constant.
  return adaptor.getValue();
}

llvm::LogicalResult ShuffleOp::canonicalize(ShuffleOp outer, mlir::PatternRewriter &rewriter) {
  auto inner = outer.getValue().getDefiningOp<ShuffleOp>();
  if (!inner)
    return mlir::failure();
  rewriter.replaceOpWithNewOp<ShuffleOp>(outer, inner.getValue(),
                                         inner.getMask() ^ outer.getMask());
  return mlir::success();
}

void registerPasses() { mlir::PassRegistration<SplitShuffles>(); }

} // namespace lane
