#pragma once

#include "dialect/schema/Index.h"
#include "formats/Cursor.h"
#include "formats/Layout.h"

namespace mlird::formats {

/// A cursor that follows a definition of a dialect. Its functions are false or empty where reading
/// ends: with an `error`, or else at something that only C++ can read.
class FormatCursor : public Cursor {
public:
  FormatCursor(ArrayRef<syntax::Token> tokens, const schema::Index &schema,
               const schema::Definition &owner)
      : Cursor(tokens), schema(&schema),
        dialect(StringRef(owner.name).ltrim("!#").split('.').first) {}

  bool fail(const llvm::Twine &message) {
    error = {peek().begin, message.str()};
    return false;
  }
  bool takeLiteral(StringRef literal);
  /// As MLIR's `parseInteger`, which also takes `true` and `false`.
  bool takeInteger();
  /// A type as a parser in C++ mostly takes it: one of the dialect's own may lack its `!acme.`.
  std::optional<Part> takeUsualType();
  /// `A, B`, with at least one.
  std::optional<std::vector<Part>> takeUsualTypes();

  /// Whether a word is the name of an op without its dialect, as `return` is.
  bool mayNameOp(StringRef word) const {
    return schema->has(("func." + word).str()) || schema->has((dialect + "." + word).str());
  }
  /// The definition of the one class of type or attribute that a field has; or null.
  const schema::Definition *classOf(const schema::Field &field, StringRef cppType) const;

  const schema::Index *schema;
  std::optional<SyntaxError> error;

private:
  StringRef dialect;
};

} // namespace mlird::formats
