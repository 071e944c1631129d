#include "engine/analysis/inspect/Facts.h"

#include "engine/analysis/facts/Buffers.h"
#include "engine/analysis/facts/Evaluator.h"
#include "engine/analysis/inspect/Constants.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

namespace mlird::engine {
namespace {

using llvm::formatv;

std::string describeRange(const mlir::ConstantIntRanges &range) {
  if (range.getConstantValue())
    return "";
  bool isSigned = !range.smin().isMinSignedValue() || !range.smax().isMaxSignedValue();
  return isSigned
             ? formatv("{0} to {1}", range.smin().getSExtValue(), range.smax().getSExtValue()).str()
             : formatv("{0} to {1}, unsigned", range.umin().getZExtValue(),
                       range.umax().getZExtValue())
                   .str();
}

uint32_t lineOf(mlir::Operation *op, const Text &text) {
  return text.lineOf(nodeOf(op)->item.nameRange().begin) + 1;
}

void addLifetime(mlir::Value value, const Text &text, std::vector<std::string> &remarks) {
  mlir::Value buffer = bufferOf(value);
  if (Allocation allocation = allocationOf(buffer); allocation != Allocation::None)
    remarks.push_back(formatv("{0}{1} on line {2}.",
                              buffer == value ? "Allocated" : "A view of the buffer allocated",
                              allocation == Allocation::Stack ? " on the stack" : "",
                              lineOf(buffer.getDefiningOp(), text)));
  std::set<uint32_t> lines;
  for (mlir::OpOperand *use : usesOfBuffer(buffer))
    if (affects<mlir::MemoryEffects::Free>(*use))
      lines.insert(lineOf(use->getOwner(), text));
  if (!lines.empty())
    remarks.push_back(formatv("Freed on line{0} {1:$[, ]}.", lines.size() > 1 ? "s" : "",
                              llvm::make_range(lines.begin(), lines.end())));
}

} // namespace

/// A copy, since the analyses fold ops, and folders may change them. Its locations are the nodes.
struct Facts::Function {
  explicit Function(mlir::Operation &original) : copy(original.clone(copies)), ranges(**copy) {}

  void addTrips(mlir::Value value, std::vector<std::string> &remarks) {
    mlir::Operation *loop =
        value.getDefiningOp() ? value.getDefiningOp() : value.getParentRegion()->getParentOp();
    llvm::SmallVector<Counter, 1> counters = countersOf(*loop);
    for (const Counter &counter : counters)
      if (auto trips = counter.variable == value || counters.size() == 1
                           ? Evaluator(ranges).tripsOf(counter)
                           : std::nullopt)
        remarks.push_back(*trips == 0   ? "Its loop never runs."
                          : *trips == 1 ? "Its loop runs once."
                                        : formatv("Its loop runs {0} times.", *trips).str());
  }

  void addUniformity(mlir::Value value, std::vector<std::string> &remarks) {
    constexpr std::array phrases{"The same in every thread of a workgroup.",
                                 "The same in every lane of a wave.", "Depends on the thread."};
    mlir::Operation *place =
        value.getDefiningOp() ? value.getDefiningOp() : &value.getParentBlock()->front();
    if (!isOnGpu(*place) ||
        (value.getDefiningOp() && place->hasTrait<mlir::OpTrait::ConstantLike>()))
      return;
    if (Uniformity uniformity = Uniformities().of(value); uniformity != Uniformity::Unknown)
      remarks.emplace_back(phrases[static_cast<size_t>(uniformity)]);
  }

  mlir::IRMapping copies;
  mlir::OwningOpRef<mlir::Operation *> copy;
  Ranges ranges;
};

Facts::Facts() = default;
Facts::~Facts() = default;

void Facts::add(mlir::Value value, ChunkState &state, bool onlyRange, ValueFacts &facts) {
  if (auto memref = llvm::dyn_cast<mlir::MemRefType>(value.getType()); memref && !onlyRange)
    if (std::optional<uint64_t> bytes = bytesOf(memref))
      facts.remarks.push_back(formatv("Its elements take {0:N} bytes.", *bytes));
  mlir::Operation *original = functionAround(value);
  state.context->run([&] {
    // A fault in the analyses leaves it null.
    auto [known, isNew] = functions.try_emplace(original);
    std::unique_ptr<Function> function = isNew && isAnalysable(*original)
                                             ? std::make_unique<Function>(*original)
                                             : std::move(known->second);
    if (!function)
      return false;
    mlir::Value copy = function->copies.lookup(value);
    if (std::optional<mlir::ConstantIntRanges> range = function->ranges.of(copy))
      facts.range = describeRange(*range);
    if (!onlyRange) {
      function->addTrips(copy, facts.remarks);
      function->addUniformity(copy, facts.remarks);
      if (llvm::isa<mlir::BaseMemRefType>(copy.getType()))
        addLifetime(copy, state.tree.text(), facts.remarks);
    }
    known->second = std::move(function);
    return true;
  });
}

} // namespace mlird::engine
