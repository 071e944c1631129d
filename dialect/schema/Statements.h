#pragma once

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace mlird::schema {

/// A statement at the top of a `.td` file, or inside `let ... in {`, as far as its tokens tell.
struct Statement {
  bool isClass() const { return header[0] == "class" || header[0] == "multiclass"; }
  llvm::StringRef name() const { return header.size() > 1 ? header[1] : ""; }
  /// The file, if this is an `include`.
  llvm::StringRef included() const { return header[0] == "include" ? name().trim('"') : ""; }
  /// The name in MLIR, if this defines a dialect.
  llvm::StringRef dialectName() const;

  llvm::StringRef text;
  /// Its words and strings before its body, and in it. The first is a keyword such as `def`.
  std::vector<llvm::StringRef> header, body;
};

/// It accepts any text, so it also serves where TableGen fails.
std::vector<Statement> splitStatements(llvm::StringRef text);

/// The macros that follow a directive such as `ifdef`, outside comments and blocks of code.
std::vector<llvm::StringRef> macrosAfter(llvm::StringRef directive, llvm::StringRef text);

} // namespace mlird::schema
