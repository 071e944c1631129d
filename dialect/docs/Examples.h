#pragma once

#include "dialect/schema/Definition.h"

namespace mlir {
class MLIRContext;
}

namespace mlird::docs {

/// Has MLIR judge single ops whose operands are defined nowhere. It survives MLIR's crashes.
class ExampleChecker {
public:
  /// The context must not have had a checker before.
  explicit ExampleChecker(mlir::MLIRContext &context);

  /// Whether `text` is one op of this kind, perhaps followed by the labels that it branches to.
  bool parses(llvm::StringRef text, const schema::Definition &op);
  /// Whether it verifies too, unless that is known to need its surroundings.
  bool accepts(llvm::StringRef text, const schema::Definition &op) {
    return parses(text, op) && isVerified;
  }

  /// The first short piece of the op's description that is accepted; or nothing.
  std::string findExample(const schema::Definition &op);

private:
  mlir::MLIRContext &context;
  const schema::Definition *expected = nullptr;
  bool isParsed = false, isVerified = false;
};

} // namespace mlird::docs
