#pragma once

#include "engine/analysis/ir/Workbench.h"
#include "mlir/IR/Attributes.h"
#include "mlir/IR/Types.h"

#include <variant>

namespace mlird::engine {

/// The value of a C++ expression from a `.td` file.
struct Term {
  struct Unknown {};
  /// An operand or a result, of which only the type can be asked.
  struct Value {
    mlir::Type type;
  };
  /// `$_builder`.
  struct Builder {};
  struct Region {
    size_t blocks;
  };
  using List = std::vector<Term>;

  template <typename T>
  const T *get() const {
    return std::get_if<T>(&held);
  }
  /// Nothing if it is not known.
  std::optional<bool> truth() const;

  /// A truth value is a number. A type or an attribute is never null.
  std::variant<Unknown, int64_t, mlir::Type, mlir::Attribute, Value, Builder, Region, List> held;
};

/// What the names in an expression stand for.
struct Bindings {
  Workbench &context;
  /// Such as `$_self`. The last of a name counts.
  std::vector<std::pair<std::string, Term>> names;
};

/// Computes the few kinds of expression that constraints are mostly made of: logic, comparisons,
/// `isa`, and the simple methods of builtin types and attributes. Anything else is unknown, and
/// so is all that depends on it.
Term evaluate(llvm::StringRef code, Bindings bindings);

/// Whether a type surely fails a condition on `$_self`. The answer is remembered.
bool violates(mlir::Type type, llvm::StringRef condition, Workbench &context);

} // namespace mlird::engine
