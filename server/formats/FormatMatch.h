#pragma once

#include "dialect/docs/Format.h"
#include "dialect/docs/Index.h"
#include "syntax/Item.h"

namespace mlird::formats {

/// The likeliest reading of an op's tokens by its usage, as far as the two agree. It is for help
/// with typing, so it passes over a type or an attribute that is wrong or half typed.
struct FormatMatch {
  struct Span {
    Range range;
    docs::Element::Kind kind;
    /// Null where the format does not say.
    const docs::Field *field;
    /// An attribute that nothing in the text introduces.
    bool bare = false;
  };

  /// `tokens` are the op's own, or the first few of them.
  FormatMatch(const docs::Index &docs, const docs::Entry &entry, const syntax::Item &op,
              ArrayRef<syntax::Token> tokens);
  FormatMatch(const FormatMatch &) = delete;

  /// The operand, attribute or type that `offset` touches, or null.
  const Span *spanAt(Offset offset) const;

  std::vector<docs::Element> format;
  std::vector<Span> spans;
  /// What could follow the last token. Empty if the tokens strayed from the format.
  std::vector<const docs::Element *> expected;
  /// Whether the tokens are all of an op in this format.
  bool isWhole = false;
};

} // namespace mlird::formats
