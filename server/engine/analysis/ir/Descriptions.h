#pragma once

#include "mlir/IR/MLIRContext.h"

#include <optional>

namespace mlird::engine {

/// Swaps an `AbstractType` or `AbstractAttribute` with the context's own for the same class. Every
/// instance of the class points at that one description, so this changes them all.
template <typename Abstract>
void exchangeDescription(std::optional<Abstract> &spare, mlir::MLIRContext *context) {
  auto &inUse = const_cast<Abstract &>(Abstract::lookup(spare->getTypeID(), context));
  Abstract taken(std::move(inUse));
  std::destroy_at(&inUse);
  std::construct_at(&inUse, std::move(*spare));
  spare.emplace(std::move(taken));
}

} // namespace mlird::engine
