#pragma once

#include "engine/compiler/Complaints.h"
#include "syntax/Tree.h"

namespace mlird::engine::compiler {

/// Reads the locations in what a compiler has printed with `--mlir-print-debuginfo`.
class Locations {
public:
  Locations(const syntax::Tree &printed, Source source) : printed(printed), source(source) {}

  /// The `loc(...)` of an op or of an argument.
  struct Mark {
    /// From the end of the token before it.
    Range range;
    /// The first place in the source that it names.
    std::optional<Offset> origin;
  };
  /// Those in an item's own text, in order.
  std::vector<Mark> marksOf(const syntax::Item &item);
  /// Where the op's own location leads.
  std::optional<Offset> originOf(const syntax::Item &op);

private:
  /// Reads up to the parenthesis that closes a location, and leaves that in `last`.
  std::optional<Offset> read(syntax::Lexer &lexer, const syntax::Item &user, syntax::Token &last);
  std::optional<Offset> follow(StringRef alias, const syntax::Item &user);

  const syntax::Tree &printed;
  Source source;
  llvm::DenseMap<const syntax::Item *, std::optional<Offset>> aliases;
};

/// Printed IR whose locations call the compiler's input the `Source::originFile`. So they keep
/// their meaning when it is the input of another run.
std::string keepOrigins(StringRef printed);

} // namespace mlird::engine::compiler
