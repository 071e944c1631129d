#pragma once

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlird::dialect {

/// Every upstream dialect with its extensions and the interfaces that it promises.
const mlir::DialectRegistry &upstreamRegistry();

} // namespace mlird::dialect
