#include "engine/analysis/facts/Buffers.h"
#include "engine/review/Accesses.h"
#include "engine/review/Arithmetic.h"
#include "engine/run/Instrument.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/RuntimeVerifiableOpInterface.h"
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

  void probe() {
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
      if (isWritten && !op->hasTrait<OpTrait::IsTerminator>())
        recordResults(*op);
    }
    emitter.module.walk([&](cf::AssertOp assertion) {
      emitter.before(*assertion);
      bool isOwn = program.writtenAt(assertion.getLoc()) &&
                   program.writtenAt(assertion.getLoc())->op == assertion->getName();
      require(assertion.getArg(),
              (isOwn ? "the assertion fails: " : "") + assertion.getMsg().str());
      assertion.erase();
    });
  }

private:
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
        "out of bounds of " + program.nameOf(access.source) +
        (type.getRank() > 1 ? llvm::formatv(" in dimension {0}", access.dimension).str() : "");
    emitter.call("bound", {emitter.site({Site::Check, emitter.getLoc(), what}), first,
                           bitsOf(access.count), bitsOf(access.stride),
                           emitter.toBits(emitter.sizeOf(access.source, access.dimension))});
  }

  /// With more dimensions, a vector may run on into the next row.
  template <typename MaskedOp>
  void checkLanes(MaskedOp op) {
    if (op.getIndices().size() != 1 || !isPlain(op.getMask().getType()))
      return;
    Value site = emitter.site(
              {Site::Check, op.getLoc(), "out of bounds of " + program.nameOf(op.getBase())}),
          first = emitter.toBits(op.getIndices().front()),
          size = emitter.toBits(emitter.sizeOf(op.getBase(), 0));
    for (auto [lane, isOn] : llvm::enumerate(emitter.elementsOf(op.getMask())))
      emitter.call("bound",
                   {site, arith::AddIOp::create(emitter, first, emitter.number(int64_t(lane))),
                    emitter.toBits(isOn), emitter.number(1), size});
  }

  void checkLifetimes(Operation &op) {
    for (OpOperand &operand : op.getOpOperands())
      if (freesMemory && isa<MemRefType>(operand.get().getType()) &&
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
    if (watching.accesses)
      checkLifetimes(op);
    if (auto load = dyn_cast<vector::MaskedLoadOp>(op); load && watching.accesses)
      checkLanes(load);
    if (auto store = dyn_cast<vector::MaskedStoreOp>(op); store && watching.accesses)
      checkLanes(store);
    if (!watching.accesses || (!watching.isStrict && op.getName().getStringRef() == "vector.load"))
      return;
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
  llvm::DenseMap<Operation *, unsigned> opSites;
};

} // namespace

void addProbes(Emitter &emitter, const Program &program, Watching watching) {
  Prober(emitter, program, watching).probe();
}

} // namespace mlird::engine::run
