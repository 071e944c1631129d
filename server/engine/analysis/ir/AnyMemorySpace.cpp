#include "engine/analysis/ir/AnyMemorySpace.h"

#include "engine/analysis/ir/Descriptions.h"
#include "engine/analysis/ir/Scaffold.h"
#include "mlir/IR/BuiltinAttributes.h"

namespace mlird::engine {

AnyMemorySpace::AnyMemorySpace(mlir::MLIRContext &context)
    : context(context), original(mlir::AbstractAttribute::get<mlir::OpaqueAttr>(
                            *context.getOrLoadDialect<ScaffoldDialect>())) {
  exchangeDescription(original, &context);
}

AnyMemorySpace::~AnyMemorySpace() { exchangeDescription(original, &context); }

} // namespace mlird::engine
