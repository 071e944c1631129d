#pragma once

#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

/// What an op of a project's own dialect says, in the terms of its `.td` definition.
struct Reading {
  struct Operand {
    /// Null in the generic form.
    const Ref *name = nullptr;
    /// Null if the text does not tell.
    mlir::Type type;
  };

  /// Each has an entry for each of the definition's fields, which is empty where that is unknown.
  std::vector<std::optional<std::vector<Operand>>> operands;
  std::vector<std::optional<std::vector<mlir::Type>>> results;
  /// Null for one that is there, and whose value is unknown.
  llvm::StringMap<mlir::Attribute> attributes;
  /// Whether `attributes` lacks none that the op has.
  bool hasAllAttributes = false;
  /// Whether all of the op was read, with no help from C++.
  bool isComplete = false;
  /// Where they are written as one list, which may be too long or too short for the fields.
  std::optional<size_t> operandCount, resultCount;
  /// For a function.
  std::vector<std::pair<const Ref *, mlir::Type>> arguments;

  /// None unless all are known.
  llvm::SmallVector<mlir::Type> resultTypes() const;
};

/// The project's definition of an op that MLIR itself does not know; or null.
const schema::Definition *definitionOf(const Item &op, const ChunkState &state);

/// The dialect that the record of the op around `op` lets it leave out; or empty.
StringRef definedDefaultDialect(const Item &op, const ChunkState &state);

/// Reads an op in custom form. `findings` gets what its generated parser would reject.
Reading readCustomOp(ChunkState &state, const Item &op, const schema::Definition &definition,
                     std::vector<Finding> &findings);

/// Divides a number of operands or results among their fields; nothing if that cannot be told.
/// `segments` is the op's `operandSegmentSizes` or the like, or null.
std::optional<std::vector<size_t>> divide(ArrayRef<schema::Field> fields, size_t count,
                                          mlir::Attribute segments = nullptr);

} // namespace mlird::engine
