#include "engine/analysis/facts/Buffers.h"
#include "engine/analysis/facts/Threads.h"
#include "engine/run/Instrument.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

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
    AttrTypeReplacer spaces;
    spaces.addReplacement(
        [](MemRefType type) -> Type { return MemRefType::Builder(type).setMemorySpace({}); });
    spaces.addReplacement([](UnrankedMemRefType type) {
      return UnrankedMemRefType::get(type.getElementType(), Attribute());
    });
    spaces.recursivelyReplaceElementsIn(emitter.module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false, /*replaceTypes=*/true);
    return nullptr;
  }

private:
  static bool isShared(Value value) {
    auto type = dyn_cast<MemRefType>(value.getType());
    auto number = type ? dyn_cast_if_present<IntegerAttr>(type.getMemorySpace()) : nullptr;
    constexpr int64_t workgroupSpace = 3;
    return type && type.hasStaticShape() &&
           (gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(type) ||
            (number && number.getInt() == workgroupSpace));
  }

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

  /// Each element goes by itself. An op with an old value has that first.
  void exchange(Operation &op) {
    bool isShuffle = isa<gpu::ShuffleOp>(op);
    Value moved = isShuffle ? op.getOperand(0) : op.getOperands().back();
    auto numberAt = [&](unsigned operand) {
      return isShuffle ? emitter.toBits(op.getOperand(operand)) : emitter.number(0);
    };
    Site site{.kind = Site::LaneOp, .location = op.getLoc()};
    site.sources = [&op, find = addons.laneSourcesOf, waveSize = workgroup.waveSize](
                       std::array<int64_t, 2> numbers) { return find(op, waveSize, numbers); };
    emitter.record(moved, {Site::Value, op.getLoc()});
    Value number = emitter.site(site);
    SmallVector<Value> results, elements, olds = emitter.elementsOf(op.getOperand(0)),
                                          givens = emitter.elementsOf(moved);
    for (auto [given, old] : llvm::zip(givens, olds))
      elements.push_back(emitter.fromBits(
          emitter.call("exchange", {number, emitter.toBits(given), emitter.toBits(old), numberAt(1),
                                    numberAt(2)}),
          given.getType()));
    results.push_back(emitter.fromElements(elements, moved.getType()));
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
        !addons.laneSourcesOf(op, workgroup.waveSize, {0, workgroup.waveSize}).empty())
      return exchange(op), true;
    if (Value value = answer(op))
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

bool needsWorkgroup(Operation &root) {
  return root
      .walk([](Operation *op) {
        return isDeviceOp(*op) ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

void expandWaveReductions(ModuleOp module, unsigned waveSize) {
  SmallVector<Operation *> reductions;
  module.walk([&](gpu::SubgroupReduceOp op) { reductions.push_back(op); });
  if (!reductions.empty()) {
    module.getContext()->getOrLoadDialect("vector");
    RewritePatternSet patterns(module.getContext());
    populateGpuBreakDownSubgroupReducePatterns(patterns, 32, /*benefit=*/2);
    populateGpuLowerSubgroupReduceToShufflePatterns(patterns, waveSize);
    populateGpuLowerClusteredSubgroupReduceToShufflePatterns(patterns, waveSize);
    (void)applyOpPatternsGreedily(
        reductions, std::move(patterns),
        GreedyRewriteConfig().setStrictness(GreedyRewriteStrictness::ExistingAndNewOps));
  }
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
