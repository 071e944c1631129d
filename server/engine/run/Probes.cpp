#include "engine/analysis/facts/Buffers.h"
#include "engine/review/Accesses.h"
#include "engine/review/Arithmetic.h"
#include "engine/review/Poison.h"
#include "engine/run/Instrument.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/RuntimeVerifiableOpInterface.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine::run {
namespace {

using namespace mlir;

/// Others, such as `vector.mask`, allow only certain ops in their regions.
bool takesCalls(Operation &owner) {
  return isa<FunctionOpInterface, LoopLikeOpInterface, RegionBranchOpInterface>(owner) ||
         (isa<DestinationStyleOpInterface>(owner) &&
          owner.getName().getDialectNamespace() == "linalg") ||
         owner.getName().getStringRef() == "tensor.generate";
}

class Prober {
public:
  Prober(Emitter &emitter, const Program &program, Watching watching)
      : emitter(emitter), program(program), watching(watching) {}

  void checkLowered(const UncheckedOps &sources) {
    isLowered = true;
    std::vector<Operation *> ops;
    emitter.module.walk([&](Operation *op) {
      if (sources.contains(program.writtenAt(op->getLoc())) && takesCalls(*op->getParentOp()))
        ops.push_back(op);
    });
    for (Operation *op : ops) {
      emitter.before(*op);
      checkAccesses(*op);
    }
    replaceAssertions();
  }

  UncheckedOps probe() {
    UncheckedOps unchecked;
    std::vector<Operation *> ops;
    emitter.module.walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op != emitter.module && op->getParentOp() != emitter.module)
        ops.push_back(op);
      freesMemory |= llvm::any_of(op->getOpOperands(), affects<MemoryEffects::Free>);
      return op == emitter.module || takesCalls(*op) ? WalkResult::advance() : WalkResult::skip();
    });
    for (Operation *op : ops) {
      // The body of a named `linalg` op is not in the text.
      const Written *record = program.writtenAt(op->getLoc());
      bool isWritten = watching.values && record && record->op == op->getName();
      if (isWritten && op->getPrevNode() == nullptr)
        recordArguments(*op);
      emitter.before(*op);
      if (isWritten ||
          (record && (!isMemoryEffectFree(op) || isDivision(*op)) && op->getNumRegions() == 0))
        addHit(*op);
      addChecks(*op);
      if (record && watching.accesses && hidesAccesses(*op))
        unchecked.insert(record);
      if (isWritten && !op->hasTrait<OpTrait::IsTerminator>())
        recordResults(*op);
    }
    replaceAssertions();
    return unchecked;
  }

private:
  /// An op on whole tensors that has no check of its own. A sparse kernel may read ahead on
  /// purpose.
  static bool hidesAccesses(Operation &op) {
    auto isDense = [](Type type) {
      auto tensor = dyn_cast<RankedTensorType>(type);
      return !tensor || !tensor.getEncoding();
    };
    return llvm::any_of(op.getOperandTypes(), llvm::IsaPred<TensorType>) &&
           op.getNumRegions() == 0 && op.getNumResults() > 0 && isMemoryEffectFree(&op) &&
           llvm::all_of(op.getOperandTypes(), isDense) &&
           llvm::all_of(op.getResultTypes(), isDense) && !isa<RuntimeVerifiableOpInterface>(op) &&
           accessesOf(op).empty();
  }

  void replaceAssertions() {
    emitter.module.walk([&](cf::AssertOp assertion) {
      emitter.before(*assertion);
      bool isOwn = program.writtenAt(assertion.getLoc()) &&
                   program.writtenAt(assertion.getLoc())->op == assertion->getName();
      require(assertion.getArg(),
              (isOwn ? "the assertion fails: " : "") + assertion.getMsg().str());
      assertion.erase();
    });
  }

  void addHit(Operation &op) {
    unsigned number = opSites[&op] = emitter.sites.size();
    // A function that was never called is not dimmed, so its first op stands for it.
    if (isa<FunctionOpInterface>(op.getParentOp()))
      opSites.try_emplace(op.getParentOp(), number);
    Site site{.kind = Site::Op, .location = op.getLoc()};
    if (auto parent = opSites.find(op.getParentOp()); parent != opSites.end())
      site.parent = parent->second;
    emitter.call("hit", emitter.site(site));
  }

  void require(Value condition, std::string message) {
    emitter.call("check", {emitter.site({Site::Check, emitter.getLoc(), std::move(message)}),
                           emitter.toBits(condition)});
  }

  Value bitsOf(OpFoldResult given) {
    if (!given)
      return emitter.number(1);
    auto value = dyn_cast<Value>(given);
    return value ? emitter.toBits(value)
                 : emitter.number(cast<IntegerAttr>(cast<Attribute>(given)).getInt());
  }

  void checkAccess(const Access &access) {
    auto type = cast<ShapedType>(access.source.getType());
    Value first =
        access.first.direct
            ? bitsOf(access.first.direct)
            : emitter.toBits(affine::expandAffineMap(emitter, emitter.getLoc(), access.first.map,
                                                     access.first.operands)
                                 ->front());
    std::string what =
        "out of bounds" + (isLowered ? "" : " of " + program.nameOf(access.source)) +
        (type.getRank() > 1 ? llvm::formatv(" in dimension {0}", access.dimension).str() : "");
    emitter.call("bound", {emitter.site({Site::Check, emitter.getLoc(), what}), first,
                           bitsOf(access.count), bitsOf(access.stride),
                           emitter.toBits(emitter.sizeOf(access.source, access.dimension))});
  }

  /// A vector may run on into the next row, so only the buffer's end counts. `lanes` gives, for
  /// each stretch of elements, its distance from the first index and its length.
  template <typename Op>
  void checkLanes(Op op, ValueRange indices,
                  function_ref<void(function_ref<void(Value, Value)>)> lanes) {
    auto place = emitter.flatPlaceOf(op.getBase(), indices);
    if (!place)
      return;
    Value site = emitter.site({Site::Check, op.getLoc(),
                               "out of bounds of " + program.nameOf(op.getBase()) +
                                   (indices.size() > 1 ? ", counted row by row" : "")}),
          first = emitter.toBits(place->first), size = emitter.toBits(place->second);
    lanes([&](Value distance, Value length) {
      emitter.call("bound", {site, arith::AddIOp::create(emitter, first, distance), length,
                             emitter.number(1), size});
    });
  }

  void checkVectorAccess(Operation &op) {
    auto isScalable = [](Type type) { return isa<VectorType>(type) && !isPlain(type); };
    if (llvm::any_of(op.getOperandTypes(), isScalable))
      return;
    auto bitsOfMask = [&](Value mask) {
      return llvm::map_to_vector(emitter.elementsOf(mask),
                                 [&](Value isOn) { return emitter.toBits(isOn); });
    };
    llvm::TypeSwitch<Operation *>(&op)
        .Case<vector::MaskedLoadOp, vector::MaskedStoreOp>([&](auto masked) {
          if (masked.getMaskVectorType().getRank() == 1)
            checkLanes(masked, masked.getIndices(), [&](auto check) {
              for (auto [lane, isOn] : llvm::enumerate(bitsOfMask(masked.getMask())))
                check(emitter.number(int64_t(lane)), isOn);
            });
        })
        .Case<vector::GatherOp, vector::ScatterOp>([&](auto scattered) {
          checkLanes(scattered, scattered.getOffsets(), [&](auto check) {
            for (auto [index, isOn] : llvm::zip(emitter.elementsOf(scattered.getIndices()),
                                                bitsOfMask(scattered.getMask())))
              check(convertScalarToDtype(emitter, op.getLoc(), index, emitter.getI64Type(),
                                         /*isUnsignedCast=*/false),
                    isOn);
          });
        })
        .Case<vector::ExpandLoadOp, vector::CompressStoreOp>([&](auto packed) {
          checkLanes(packed, packed.getIndices(), [&](auto check) {
            Value count = emitter.number(0);
            for (Value isOn : bitsOfMask(packed.getMask()))
              count = arith::AddIOp::create(emitter, count, isOn);
            check(emitter.number(0), count);
          });
        })
        .Case([&](vector::StoreOp store) {
          if (VectorType type = store.getVectorType(); type.getRank() == 1)
            checkLanes(store, store.getIndices(), [&](auto check) {
              check(emitter.number(0), emitter.number(type.getNumElements()));
            });
        });
  }

  /// Where a size is dynamic, MLIR takes it on trust that the operands agree.
  void checkEqualSizes(Operation &op) {
    SmallVector<Value> tensors = llvm::filter_to_vector(
        op.getOperands(), [](Value each) { return isa<RankedTensorType>(each.getType()); });
    for (Value other : llvm::drop_begin(tensors, !tensors.empty())) {
      auto type = cast<ShapedType>(other.getType()),
           first = cast<ShapedType>(tensors.front().getType());
      for (unsigned dimension = 0; dimension < type.getRank(); ++dimension)
        if (type.isDynamicDim(dimension) || first.isDynamicDim(dimension))
          require(arith::CmpIOp::create(emitter, arith::CmpIPredicate::eq,
                                        emitter.sizeOf(tensors.front(), dimension),
                                        emitter.sizeOf(other, dimension)),
                  llvm::formatv("{0} and {1} have different sizes in dimension {2}",
                                program.nameOf(tensors.front()), program.nameOf(other), dimension));
    }
  }

  void checkLifetimes(Operation &op) {
    for (OpOperand &operand : op.getOpOperands())
      // Each thread frees a shared buffer, and others may still have to use it.
      if (freesMemory && isa<MemRefType>(operand.get().getType()) && !isShared(operand.get()) &&
          affects<MemoryEffects::Read, MemoryEffects::Write, MemoryEffects::Free>(operand))
        // `realloc` may keep its buffer.
        emitter.call(
            "touch",
            {emitter.site(
                 {Site::Check, op.getLoc(), program.nameOf(operand.get()) + " has been freed"}),
             emitter.toBits(memref::ExtractAlignedPointerAsIndexOp::create(emitter, operand.get())),
             emitter.number(affects<MemoryEffects::Free>(operand) && op.getNumResults() == 0)});
  }

  void addChecks(Operation &op) {
    if (isDivision(op) && !isa<TensorType>(op.getOperand(1).getType()) &&
        isPlain(op.getOperand(1).getType()))
      for (Value divisor : emitter.elementsOf(op.getOperand(1)))
        emitter.call("check", {emitter.site({Site::Check, op.getLoc(), "division by zero"}),
                               emitter.toBits(divisor)});
    if (!watching.accesses)
      return;
    checkLifetimes(op);
    checkVectorAccess(op);
    if (OpTrait::hasElementwiseMappableTraits(&op))
      checkEqualSizes(op);
    // These only give undefined values, which are shown as that.
    bool givesPoison =
        isa<vector::ExtractOp, vector::InsertOp>(op) && !isSurelyObserved(op.getResult(0));
    if (!givesPoison && (watching.isStrict || !isa<vector::LoadOp>(op)))
      checkAccesses(op);
  }

  void checkAccesses(Operation &op) {
    SmallVector<Access> accesses = accessesOf(op);
    for (const Access &access : accesses)
      checkAccess(access);
    if (auto verifiable = dyn_cast<RuntimeVerifiableOpInterface>(op);
        verifiable && accesses.empty()) {
      op.getContext()->loadDialect<cf::ControlFlowDialect, affine::AffineDialect>();
      op.getContext()->getOrLoadDialect("index");
      verifiable.generateRuntimeVerification(
          emitter, op.getLoc(), [](Operation *, StringRef message) { return message.str(); });
    }
  }

  /// A buffer is shown only where it has just been written.
  void record(Value value, Location location) {
    if (!isa<BaseMemRefType>(value.getType()))
      emitter.record(value, {Site::Value, location, program.nameOf(value)});
  }

  void recordArguments(Operation &first) {
    emitter.before(first);
    for (BlockArgument argument : first.getBlock()->getArguments())
      if (const Written *written = program.writtenAt(argument.getLoc()); written && !written->op)
        record(argument, argument.getLoc());
  }

  void recordResults(Operation &op) {
    emitter.after(op);
    // The text has a constant's value, and an empty tensor has none.
    if (op.hasTrait<OpTrait::ConstantLike>() ||
        llvm::is_contained({"tensor.empty", "bufferization.alloc_tensor"},
                           op.getName().getStringRef()))
      return;
    for (Value result : op.getResults())
      record(result, op.getLoc());
    if (auto writer = dyn_cast<DestinationStyleOpInterface>(op);
        writer && op.getName().getDialectNamespace() == "linalg")
      for (Value buffer : writer.getDpsInits())
        if (isa<MemRefType>(buffer.getType()))
          emitter.record(buffer, {Site::Value, op.getLoc(), program.nameOf(buffer)});
  }

  Emitter &emitter;
  const Program &program;
  Watching watching;
  bool freesMemory = false;
  /// The values no longer have the names of the text.
  bool isLowered = false;
  llvm::DenseMap<Operation *, unsigned> opSites;
};

} // namespace

UncheckedOps addProbes(Emitter &emitter, const Program &program, Watching watching) {
  return Prober(emitter, program, watching).probe();
}

void checkLowered(Emitter &emitter, const Program &program, const UncheckedOps &ops) {
  Prober(emitter, program, {}).checkLowered(ops);
}

} // namespace mlird::engine::run
