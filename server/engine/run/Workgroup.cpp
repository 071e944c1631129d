#include "engine/analysis/facts/Buffers.h"
#include "engine/analysis/facts/Threads.h"
#include "engine/run/Instrument.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/GPU/Utils/GPUUtils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlird::engine::run {
namespace {

using namespace mlir;

bool isDeviceOp(Operation &op) {
  return llvm::is_contained({"gpu", "amdgpu", "rocdl", "nvvm", "nvgpu"},
                            op.getName().getDialectNamespace());
}

class Simulator {
public:
  Simulator(Emitter &emitter, Workgroup workgroup, const Addons &addons, Block &keep)
      : emitter(emitter), workgroup(workgroup), addons(addons), keep(keep) {}

  Operation *rewrite() {
    std::vector<Operation *> ops;
    emitter.module.walk([&](Operation *op) { ops.push_back(op); });
    for (Operation *op : ops) {
      if (auto function = dyn_cast<gpu::GPUFuncOp>(op))
        moveToHost(function);
      else if (op != emitter.module && !replace(*op) && isDeviceOp(*op))
        return op;
    }
    return nullptr;
  }

private:
  Value share(Value buffer) {
    return emitter.global(emitter.addGlobal(cast<MemRefType>(buffer.getType())));
  }

  void moveToHost(gpu::GPUFuncOp kernel) {
    emitter.before(*kernel);
    auto function = func::FuncOp::create(emitter, kernel.getName(), kernel.getFunctionType());
    Block &entry = kernel.getBody().front();
    emitter.setInsertionPointToStart(&entry);
    for (BlockArgument buffer : kernel.getWorkgroupAttributions())
      buffer.replaceAllUsesWith(share(buffer));
    for (BlockArgument buffer : kernel.getPrivateAttributions())
      buffer.replaceAllUsesWith(
          memref::AllocaOp::create(emitter, cast<MemRefType>(buffer.getType())));
    entry.eraseArguments(kernel.getNumArguments(),
                         entry.getNumArguments() - kernel.getNumArguments());
    function.getBody().takeBody(kernel.getBody());
    kernel.erase();
  }

  /// What an op that asks about the launch gives, or null. There is one workgroup.
  Value answer(Operation &op) {
    auto ask = [&](unsigned query) {
      return emitter.fromBits(emitter.call("id", emitter.number(query)), emitter.getIndexType());
    };
    if (auto thread = dyn_cast<gpu::ThreadIdOp>(op))
      return ask(static_cast<unsigned>(thread.getDimension()));
    if (auto global = dyn_cast<gpu::GlobalIdOp>(op))
      return ask(static_cast<unsigned>(global.getDimension()));
    if (isa<gpu::LaneIdOp, gpu::SubgroupIdOp>(op))
      return ask(isa<gpu::LaneIdOp>(op) ? LaneId : WaveId);
    if (auto size = dyn_cast<gpu::BlockDimOp>(op))
      return emitter.index(workgroup.size[static_cast<unsigned>(size.getDimension())]);
    if (isa<gpu::SubgroupSizeOp, gpu::NumSubgroupsOp>(op))
      return emitter.index(isa<gpu::SubgroupSizeOp>(op)
                               ? workgroup.waveSize
                               : llvm::divideCeil(workgroup.threads(), workgroup.waveSize));
    return isa<gpu::BlockIdOp, gpu::GridDimOp>(op) ? emitter.index(isa<gpu::GridDimOp>(op))
                                                   : nullptr;
  }

  /// What this lane gets when each gives a value at a site. Each element goes by itself.
  Value receive(Value site, Value given, Value old, Value firstNumber, Value secondNumber) {
    SmallVector<Value> elements, olds = emitter.elementsOf(old), givens = emitter.elementsOf(given);
    for (auto [own, kept] : llvm::zip(givens, olds))
      elements.push_back(emitter.fromBits(
          emitter.call("exchange", {site, emitter.toBits(own), emitter.toBits(kept), firstNumber,
                                    secondNumber}),
          own.getType()));
    return emitter.fromElements(elements, given.getType());
  }

  /// Each lane reads the lanes of its cluster in turn, and leaves out those that are not active.
  Value reduce(gpu::SubgroupReduceOp op) {
    unsigned size = op.getClusterSize().value_or(workgroup.waveSize),
             stride = op.getClusterStride();
    Site site{.kind = Site::LaneOp, .location = op.getLoc()};
    site.sources = [=](unsigned active, std::array<int64_t, 2> numbers) {
      std::vector<int> sources;
      for (unsigned lane = 0; lane < active; ++lane)
        sources.push_back(
            static_cast<int>(lane - lane / stride % size * stride + numbers[0] * stride));
      return sources;
    };
    Value number = emitter.site(site);
    auto read = [&](Value member) {
      return receive(number, op.getValue(), op.getValue(), member, emitter.number(0));
    };
    Value first = read(emitter.number(0));
    auto loop = scf::ForOp::create(emitter, emitter.number(1), emitter.number(size),
                                   emitter.number(1), first);
    emitter.setInsertionPointToStart(loop.getBody());
    Value soFar = loop.getRegionIterArg(0), next = read(loop.getInductionVar());
    Value isActive = emitter.fromBits(emitter.call("valid", {}), emitter.getI1Type());
    Value combined = vector::makeArithReduction(emitter, op.getLoc(),
                                                gpu::convertReductionKind(op.getOp()), soFar, next);
    scf::YieldOp::create(emitter,
                         arith::SelectOp::create(emitter, isActive, combined, soFar).getResult());
    return loop.getResult(0);
  }

  /// An op with an old value has that first.
  void exchange(Operation &op) {
    bool isShuffle = isa<gpu::ShuffleOp>(op);
    Value moved = isShuffle ? op.getOperand(0) : op.getOperands().back();
    auto numberAt = [&](unsigned operand) {
      return isShuffle ? emitter.toBits(op.getOperand(operand)) : emitter.number(0);
    };
    Site site{.kind = Site::LaneOp, .location = op.getLoc()};
    site.sources = [&op, find = addons.laneSourcesOf, waveSize = workgroup.waveSize](
                       unsigned active, std::array<int64_t, 2> numbers) {
      return find(op, waveSize, active, numbers);
    };
    emitter.record(moved, {Site::Value, op.getLoc()});
    SmallVector<Value> results{
        receive(emitter.site(site), moved, op.getOperand(0), numberAt(1), numberAt(2))};
    if (isShuffle)
      results.push_back(emitter.fromBits(emitter.call("valid", {}), emitter.getI1Type()));
    op.replaceAllUsesWith(results);
    op.dropAllReferences();
    op.moveBefore(&keep, keep.end());
  }

  bool replace(Operation &op) {
    emitter.before(op);
    StringRef name = op.getName().getStringRef();
    if (op.getNumResults() > 0 && isDeviceOp(op) && isPlain(op.getResult(0).getType()) &&
        !addons.laneSourcesOf(op, workgroup.waveSize, workgroup.waveSize, {0, workgroup.waveSize})
             .empty()) {
      exchange(op);
      return true;
    }
    if (auto reduction = dyn_cast<gpu::SubgroupReduceOp>(op);
        reduction && isPlain(reduction.getType()))
      reduction.replaceAllUsesWith(reduce(reduction));
    else if (Value value = answer(op))
      op.getResult(0).replaceAllUsesWith(value);
    else if (op.getNumResults() == 1 && allocationOf(op.getResult(0)) != Allocation::None &&
             isShared(op.getResult(0)))
      op.getResult(0).replaceAllUsesWith(share(op.getResult(0)));
    else if (isa<gpu::ReturnOp>(op))
      func::ReturnOp::create(emitter, op.getOperands());
    else if (isa<gpu::BarrierOp>(op) || name == "amdgpu.lds_barrier")
      emitter.call("barrier", emitter.site({Site::Barrier, op.getLoc()}));
    // Each access is complete before the next here, so there is nothing to wait for.
    else if (!(isa<memref::DeallocOp>(op) && isShared(op.getOperand(0))) &&
             !llvm::is_contained({"amdgpu.sched_barrier", "amdgpu.memory_counter_wait"}, name))
      return false;
    op.erase();
    return true;
  }

  Emitter &emitter;
  Workgroup workgroup;
  const Addons &addons;
  Block &keep;
};

} // namespace

bool isShared(Value value) {
  auto type = dyn_cast<MemRefType>(value.getType());
  auto number = type ? dyn_cast_if_present<IntegerAttr>(type.getMemorySpace()) : nullptr;
  constexpr int64_t workgroupSpace = 3;
  return type && type.hasStaticShape() &&
         (gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(type) ||
          (number && number.getInt() == workgroupSpace));
}

bool needsWorkgroup(Operation &root) {
  return root
      .walk([](Operation *op) {
        return isDeviceOp(*op) ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

Workgroup workgroupOf(Operation &function, unsigned waveSize) {
  Workgroup workgroup{{waveSize, 1, 1}, waveSize};
  for (auto [dimension, size] : llvm::enumerate(workgroup.size))
    if (OpFoldResult known = extentOf({false, static_cast<unsigned>(dimension)},
                                      function.getRegion(0).front().front()))
      size = cast<IntegerAttr>(cast<Attribute>(known)).getInt();
  return workgroup;
}

Operation *simulateWorkgroup(Emitter &emitter, Workgroup workgroup, const Addons &addons,
                             Block &keep) {
  return Simulator(emitter, workgroup, addons, keep).rewrite();
}

} // namespace mlird::engine::run
