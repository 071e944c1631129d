#pragma once

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

// Which memory a value names, and what ops do to it. All of it comes from the ops' interfaces.

namespace mlird::engine {

/// The value behind all views and casts.
mlir::Value bufferOf(mlir::Value value);
/// The uses of a buffer and of its views, apart from those that make the views.
std::vector<mlir::OpOperand *> usesOfBuffer(mlir::Value buffer);

enum class Allocation : uint8_t { None, Heap, Stack };
Allocation allocationOf(mlir::Value buffer);

/// Whether an op says that it does this to one of its operands.
template <typename... Effects>
bool affects(mlir::OpOperand &operand) {
  auto op = llvm::dyn_cast<mlir::MemoryEffectOpInterface>(operand.getOwner());
  llvm::SmallVector<mlir::MemoryEffects::EffectInstance> effects;
  if (op)
    op.getEffectsOnValue(operand.get(), effects);
  return llvm::any_of(effects, [](auto &each) { return llvm::isa<Effects...>(each.getEffect()); });
}

/// The bytes that the elements of a static type take.
std::optional<uint64_t> bytesOf(mlir::ShapedType type);

} // namespace mlird::engine
