#pragma once

#include "dialect/schema/Definition.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace mlird::engine {

class ScaffoldDialect;

/// Registers the ops that MLIR lacks: the stand-in, each op that has a record in the project, and
/// each other generic op of an unknown dialect. Unlike MLIR's unregistered ops, they let us see
/// whether a verifier wanted to know something of them that we do not.
class UnknownOps {
public:
  explicit UnknownOps(ScaffoldDialect &scaffold);

  /// Call it before MLIR's parser meets the name.
  void declare(llvm::StringRef name);
  /// The op of a record whose dialect MLIR lacks; nothing if the name has been left unregistered.
  std::optional<mlir::RegisteredOperationName> declare(const schema::Definition &definition);
  /// For an op that MLIR's parser met undeclared. Declaring its name would now pull it from under
  /// the op, so that is never done.
  void leaveUnregistered(mlir::OperationName name) { unregistered.insert(name.getStringRef()); }

  /// While they are hidden, it is a fault to ask what kind of op a stand-in is.
  void hideStandIns(bool hidden);

private:
  ScaffoldDialect &scaffold;
  mlir::TypeIDAllocator typeIds;
  llvm::DenseSet<llvm::StringRef> unregistered;
  void *standInPage;
};

/// Whether it is an op of a dialect that MLIR lacks, with a record or not. A stand-in is not.
bool isUnknownOp(mlir::Operation &op);

/// Like `Operation::mightHaveTrait`, which is true of an op that MLIR does not know.
template <template <typename> class Trait>
bool mightHaveTrait(mlir::Operation &op) {
  return op.mightHaveTrait<Trait>() || isUnknownOp(op);
}

} // namespace mlird::engine
