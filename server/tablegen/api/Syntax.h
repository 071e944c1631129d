#pragma once

#include "dialect/schema/Statements.h"
#include "index/CodeTokens.h"
#include "text/Text.h"

#include <optional>

namespace mlird::tablegen {

using index::CodeToken;
using schema::Statement;

/// A `.td` file's tokens and statements. There are some for any text, so what needs no more keeps
/// working beside an error.
class Syntax {
public:
  explicit Syntax(std::string content);
  Syntax(const Syntax &) = delete;

  /// `part` points into the text.
  Range rangeOf(StringRef part) const;
  /// The index of the token that an offset touches; a word or a string before a mark.
  std::optional<size_t> tokenAt(Offset offset) const;
  /// Those that end at or before an offset, from the start of its statement.
  ArrayRef<CodeToken> tokensBefore(Offset offset) const;
  ArrayRef<CodeToken> tokensOf(const Statement &statement) const;

  bool hasIncludes() const {
    return llvm::any_of(statements, [](const Statement &each) { return !each.included().empty(); });
  }
  const Statement *statementAt(Offset offset) const;
  /// The class or record of that name; or null.
  const Statement *find(StringRef name) const;
  /// Empty for an anonymous record, and for an `include`.
  StringRef nameOf(const Statement &statement) const;
  /// The classes that it derives from.
  std::vector<StringRef> basesOf(const Statement &statement) const;
  /// Those of a class's template, as written.
  std::vector<StringRef> parametersOf(const Statement &statement) const;
  /// The tokens of the value in its `let field = ...;`.
  ArrayRef<CodeToken> valueOf(const Statement &statement, StringRef field) const;

  const std::string text;
  const std::vector<CodeToken> tokens;
  const std::vector<Statement> statements;
};

} // namespace mlird::tablegen
