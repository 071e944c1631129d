#include "engine/run/proof/Expansion.h"

#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Conversion/TosaToTensor/TosaToTensor.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/DialectConversion.h"
#include "platform/Guard.h"

namespace mlird::engine::proof {
namespace {

bool needsExpansion(mlir::Operation *op) {
  llvm::StringRef name = op->getName().getStringRef();
  if (name.consume_front("complex."))
    return !llvm::is_contained({"add", "sub", "neg", "create", "re", "im", "constant"}, name);
  return name.starts_with("tosa.") ||
         llvm::is_contained({"vector.contract", "vector.outerproduct", "vector.scan",
                             "vector.interleave", "vector.gather", "vector.maskedload",
                             "vector.maskedstore"},
                            name);
}

void addLowerings(mlir::RewritePatternSet &patterns, const mlir::TypeConverter &types) {
  namespace tosa = mlir::tosa;
  namespace vector = mlir::vector;
  tosa::populateTosaToLinalgConversionPatterns(types, &patterns);
  tosa::populateTosaToLinalgNamedConversionPatterns(types, &patterns, {});
  tosa::populateTosaToTensorConversionPatterns(types, &patterns);
  tosa::populateTosaToArithConversionPatterns(&patterns);
  tosa::populateTosaRescaleToArithConversionPatterns(&patterns);
  mlir::populateComplexToStandardConversionPatterns(patterns);
  vector::populateVectorContractLoweringPatterns(patterns, vector::VectorContractLowering::Dot);
  vector::populateVectorScanLoweringPatterns(patterns);
  vector::populateVectorInterleaveLoweringPatterns(patterns);
  vector::populateVectorInterleaveToShufflePatterns(patterns);
  vector::populateVectorGatherLoweringPatterns(patterns);
  vector::populateVectorGatherToConditionalLoadPatterns(patterns);
  vector::populateVectorMaskedLoadStoreEmulationPatterns(patterns);
}

bool lower(mlir::Operation *top) {
  mlir::MLIRContext *context = top->getContext();
  for (const char *dialect :
       {"affine", "arith", "index", "linalg", "math", "memref", "scf", "tensor", "ub", "vector"})
    context->getOrLoadDialect(dialect);
  mlir::TypeConverter types;
  types.addConversion([](mlir::Type type) { return type; });
  mlir::RewritePatternSet patterns(context);
  addLowerings(patterns, types);
  mlir::ConversionTarget target(*context);
  // With no answer, an op is lowered if it can be, and else stays.
  target.markUnknownOpDynamicallyLegal(
      [](mlir::Operation *op) { return needsExpansion(op) ? std::nullopt : std::optional(true); });
  mlir::ConversionConfig config;
  config.foldingMode = mlir::DialectConversionFoldingMode::Never;
  mlir::ScopedDiagnosticHandler silence(context, [](mlir::Diagnostic &) {});
  if (mlir::failed(mlir::applyPartialConversion(top, target, std::move(patterns), config)))
    return false;
  // Such as the constants for tosa's shapes, whose users are gone.
  top->walk<mlir::WalkOrder::PostOrder, mlir::ReverseIterator>([](mlir::Operation *op) {
    if (needsExpansion(op) && mlir::isOpTriviallyDead(op))
      op->erase();
  });
  return mlir::succeeded(mlir::verify(top));
}

} // namespace

mlir::FunctionOpInterface expand(mlir::FunctionOpInterface function) {
  mlir::Operation *top = function;
  while (top->getParentOp())
    top = top->getParentOp();
  if (!top->walk([](mlir::Operation *op) {
            return needsExpansion(op) ? mlir::WalkResult::interrupt() : mlir::WalkResult::advance();
          })
           .wasInterrupted())
    return function;
  // The copy is never destroyed: the process ends soon.
  mlir::IRMapping copies;
  bool isLowered = false;
  platform::runGuarded([&] { isLowered = lower(top->clone(copies)); });
  return isLowered ? llvm::cast<mlir::FunctionOpInterface>(copies.lookup(function.getOperation()))
                   : nullptr;
}

} // namespace mlird::engine::proof
