#pragma once

#include "engine/run/Runtime.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace mlird::engine::run {

/// Writes the calls of the runtime into a module. It also loads the dialects that those need.
class Emitter : public mlir::ImplicitLocOpBuilder {
public:
  Emitter(mlir::ModuleOp module, std::vector<Site> &sites);

  void before(mlir::Operation &op);
  void after(mlir::Operation &op);

  /// Adds a site, and gives its number.
  mlir::Value site(Site added);
  mlir::Value number(int64_t value);
  mlir::Value index(int64_t value);
  /// Each argument, and the result, is an `i64`.
  mlir::Value call(llvm::StringRef function, mlir::ValueRange arguments);

  /// Between a number of any type and an `i64` with its bits.
  mlir::Value toBits(mlir::Value scalar);
  mlir::Value fromBits(mlir::Value bits, mlir::Type type);

  /// Of a ranked tensor, a memref or a vector.
  mlir::Value sizeOf(mlir::Value shaped, unsigned dimension);
  /// Where an element of a memref lies among all of them, and how many those are. Nothing if the
  /// memref has gaps between its rows.
  std::optional<std::pair<mlir::Value, mlir::Value>> flatPlaceOf(mlir::Value shaped,
                                                                 mlir::ValueRange indices);
  /// Those of a vector, a complex number or a scalar, in order; and the reverse, but for complex.
  llvm::SmallVector<mlir::Value> elementsOf(mlir::Value value);
  mlir::Value fromElements(mlir::ValueRange elements, mlir::Type type);
  /// Sets each element of a memref to the bits that a function of the runtime gives.
  void fill(mlir::Value memref, llvm::StringRef function);
  /// Hands a value to the runtime. False if its type is not one that can be shown.
  bool record(mlir::Value value, Site added);

  /// A buffer that all threads share. The result is its symbol.
  mlir::StringAttr addGlobal(mlir::MemRefType type);
  mlir::Value global(mlir::StringAttr symbol);

  mlir::ModuleOp module;
  std::vector<Site> &sites;

private:
  /// A loop over the first `count` elements, row by row.
  void forEachElement(mlir::ValueRange sizes, mlir::Value count,
                      llvm::function_ref<void(mlir::ValueRange)> visit);
  llvm::SmallVector<mlir::Value> sizesOf(mlir::Value shaped, mlir::Value &product);

  mlir::SymbolTable symbols;
};

} // namespace mlird::engine::run
