#include "engine/analysis/facts/Buffers.h"
#include "engine/review/Accesses.h"
#include "engine/review/Arithmetic.h"
#include "engine/run/Instrument.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

#include "mlir/IR/Matchers.h"
#include <cmath>

namespace mlird::engine::run {
namespace {

using namespace mlir;

class Exposer {
public:
  explicit Exposer(Emitter &emitter) : emitter(emitter) {}

  void expose(Operation &op) {
    if (auto stack = dyn_cast<LLVM::AllocaOp>(op))
      return fill(stack);
    Value result = op.getResult(0);
    if (!isPlain(isa<MemRefType>(result.getType()) ? partsOf(result.getType())
                                                   : result.getType()) ||
        isa<TensorType, UnrankedMemRefType>(result.getType()))
      return;
    emitter.after(op);
    if (isa<MemRefType>(result.getType())) {
      if (allocationOf(result) == Allocation::Stack)
        emitter.fill(result, "junk");
      return;
    }
    SmallVector<OpOperand *> uses(llvm::make_pointer_range(result.getUses()));
    Value replacement;
    bool isPoison = !isa<LLVM::UndefOp, vector::LoadOp>(op);
    if (llvm::is_contained({"ub.poison", "llvm.mlir.poison", "llvm.mlir.undef"},
                           op.getName().getStringRef()))
      replacement = junk(result.getType(), isPoison);
    else if (Value isDefined = whenDefined(op))
      replacement =
          arith::SelectOp::create(emitter, isDefined, result, junk(result.getType(), isPoison));
    for (OpOperand *use : replacement ? uses : SmallVector<OpOperand *>())
      use->set(replacement);
  }

  bool hasMadePoison = false;

private:
  void fill(LLVM::AllocaOp stack) {
    llvm::TypeSize bytes = DataLayout::closest(stack).getTypeSize(stack.getElemType());
    if (bytes.isScalable())
      return;
    emitter.after(*stack);
    Value all = arith::MulIOp::create(emitter, emitter.toBits(stack.getArraySize()),
                                      emitter.number(int64_t(bytes.getFixedValue())));
    LLVM::MemsetOp::create(emitter, stack, junk(emitter.getI8Type(), /*isPoison=*/false), all,
                           /*isVolatile=*/false);
  }

  Value junk(Type type, bool isPoison) {
    hasMadePoison |= isPoison;
    auto vector = dyn_cast<VectorType>(type);
    return emitter.fromElements(
        SmallVector<Value>(vector ? vector.getNumElements() : 1,
                           emitter.fromBits(emitter.call(isPoison ? "poison" : "junk", {}),
                                            getElementTypeOrSelf(type))),
        type);
  }

  Value constant(Type type, TypedAttr element) {
    auto vector = dyn_cast<VectorType>(type);
    return arith::ConstantOp::create(emitter,
                                     vector ? DenseElementsAttr::get(vector, element) : element);
  }

  /// The lanes that lie inside the buffer.
  Value whenInside(vector::LoadOp load) {
    VectorType type = load.getVectorType();
    auto place =
        type.getRank() == 1 ? emitter.flatPlaceOf(load.getBase(), load.getIndices()) : std::nullopt;
    if (!place)
      return nullptr;
    SmallVector<Value> lanes;
    for (int64_t lane = 0; lane < type.getNumElements(); ++lane)
      lanes.push_back(arith::CmpIOp::create(
          emitter, arith::CmpIPredicate::ult,
          arith::AddIOp::create(emitter, place->first, emitter.index(lane)), place->second));
    return emitter.fromElements(lanes, type.clone(emitter.getI1Type()));
  }

  /// For an op that indexes a vector.
  Value whenInside(Operation &op) {
    Value all;
    for (const Access &access : accessesOf(op))
      if (auto index = dyn_cast<Value>(access.first.direct)) {
        Value inside = arith::CmpIOp::create(emitter, arith::CmpIPredicate::ult, index,
                                             emitter.sizeOf(access.source, access.dimension));
        all = all ? arith::AndIOp::create(emitter, all, inside) : inside;
      }
    return all;
  }

  /// A condition on an op that is poison for some operands; else null.
  Value whenDefined(Operation &op) {
    if (auto load = dyn_cast<vector::LoadOp>(op))
      return whenInside(load);
    if (isa<vector::ExtractOp, vector::InsertOp>(op))
      return whenInside(op);
    Type type = op.getResult(0).getType(), element = getElementTypeOrSelf(type);
    if (isShift(op)) {
      Value isShort = emitter.createOrFold<arith::CmpIOp>(
          arith::CmpIPredicate::ult, op.getOperand(1),
          constant(type, IntegerAttr::get(element, bitsOf(element))));
      Value fits = whenFits(op);
      if (matchPattern(isShort, m_One()))
        return fits;
      return fits ? arith::SelectOp::create(emitter, isShort, fits, isShort) : isShort;
    }
    if (isa<arith::FPToSIOp, arith::FPToUIOp>(op)) {
      Value real = op.getOperand(0);
      auto compare = [&](arith::CmpFPredicate predicate, double limit) -> Value {
        return arith::CmpFOp::create(
            emitter, predicate, real,
            constant(real.getType(), FloatAttr::get(getElementTypeOrSelf(real), limit)));
      };
      bool isSigned = isa<arith::FPToSIOp>(op);
      double limit = std::ldexp(1, static_cast<int>(bitsOf(element)) - isSigned);
      return arith::AndIOp::create(emitter,
                                   compare(arith::CmpFPredicate::OGT, isSigned ? -limit - 1 : -1),
                                   compare(arith::CmpFPredicate::OLT, limit));
    }
    return whenFits(op);
  }

  /// For an op whose flags say that it does not overflow; else null.
  Value whenFits(Operation &op) {
    Type type = op.getResult(0).getType(), element = getElementTypeOrSelf(type);
    auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
    if (!flagged || element.isIndex() ||
        !(flagged.hasNoSignedWrap() || flagged.hasNoUnsignedWrap()))
      return nullptr;
    // It overflows if the same op on wider numbers gives another result.
    Type wide = emitter.getIntegerType(
        2 * std::max(bitsOf(element), bitsOf(getElementTypeOrSelf(op.getOperand(0)))));
    if (auto vector = dyn_cast<VectorType>(type))
      wide = vector.clone(wide);
    auto fitsWith = [&](bool isSigned) -> Value {
      auto extend = [&](Value value) -> Value {
        return isSigned ? Value(arith::ExtSIOp::create(emitter, wide, value))
                        : arith::ExtUIOp::create(emitter, wide, value);
      };
      SmallVector<Value> operands = llvm::map_to_vector(op.getOperands(), extend);
      Value exact =
          isa<arith::TruncIOp>(op)
              ? operands.front()
              : emitter
                    .OpBuilder::create(op.getLoc(), op.getName().getIdentifier(), operands, wide)
                    ->getResult(0);
      return arith::CmpIOp::create(emitter, arith::CmpIPredicate::eq, exact,
                                   extend(op.getResult(0)));
    };
    Value fits = fitsWith(flagged.hasNoSignedWrap());
    if (flagged.hasNoSignedWrap() && flagged.hasNoUnsignedWrap())
      fits = arith::AndIOp::create(emitter, fits, fitsWith(/*isSigned=*/false));
    // With the flag, LLVM would take the comparison for granted.
    op.setAttr(
        flagged.getIntegerOverflowAttrName(),
        arith::IntegerOverflowFlagsAttr::get(op.getContext(), arith::IntegerOverflowFlags::none));
    return fits;
  }

  Emitter &emitter;
};

} // namespace

bool exposeUndefined(Emitter &emitter) {
  std::vector<Operation *> ops;
  emitter.module.walk([&](Operation *op) {
    if (op->getNumResults() == 1 && op->getParentOfType<FunctionOpInterface>())
      ops.push_back(op);
  });
  Exposer exposer(emitter);
  for (Operation *op : ops)
    exposer.expose(*op);
  return exposer.hasMadePoison;
}

void surroundGlobals(ModuleOp module) {
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  Type pointer = LLVM::LLVMPointerType::get(module.getContext());
  auto copyOf = LLVM::LLVMFuncOp::create(
      builder, module.getLoc(), runtimePrefix + std::string("copyOf"),
      LLVM::LLVMFunctionType::get(pointer, {pointer, builder.getI64Type(), builder.getI64Type()}));
  SymbolTableCollection symbols;
  DataLayout layout(module);
  // A global that another one points at cannot move.
  llvm::StringSet<> pinned;
  for (auto global : module.getOps<LLVM::GlobalOp>())
    global.walk([&](LLVM::AddressOfOp address) { pinned.insert(address.getGlobalName()); });
  module.walk([&](LLVM::AddressOfOp address) {
    LLVM::GlobalOp global = address.getGlobal(symbols);
    if (!global || !isa<LLVM::LLVMArrayType>(global.getType()) ||
        pinned.contains(address.getGlobalName()) ||
        (!global.getValueOrNull() && !global.getInitializerBlock() &&
         global.getLinkage() == LLVM::Linkage::External) ||
        address.getType() != pointer || !address->getParentOfType<LLVM::LLVMFuncOp>())
      return;
    builder.setInsertionPointAfter(address);
    Value bytes = LLVM::ConstantOp::create(
        builder, address.getLoc(),
        builder.getI64IntegerAttr(int64_t(layout.getTypeSize(global.getType()))));
    Block *initializer = global.getInitializerBlock();
    bool isUndefined =
        initializer && initializer->getTerminator()->getOperand(0).getDefiningOp<LLVM::UndefOp>();
    Value isInitialized = LLVM::ConstantOp::create(builder, address.getLoc(),
                                                   builder.getI64IntegerAttr(!isUndefined));
    auto copy = LLVM::CallOp::create(builder, address.getLoc(), copyOf,
                                     ValueRange{address, bytes, isInitialized});
    address.getResult().replaceAllUsesExcept(copy.getResult(), copy);
  });
}

} // namespace mlird::engine::run
