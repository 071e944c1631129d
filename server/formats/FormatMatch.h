#pragma once

#include "dialect/schema/Format.h"
#include "dialect/schema/Index.h"
#include "syntax/Item.h"

namespace mlird::formats {

/// The likeliest reading of an op's tokens by its usage, as far as the two agree. It is for help
/// with typing, so it passes over a type or an attribute that is wrong or half typed.
struct FormatMatch {
  struct Span {
    Range range;
    schema::Element::Kind kind;
    /// Null where the format does not say.
    const schema::Field *field;
    /// An attribute that nothing in the text introduces.
    bool bare = false;
  };

  /// `tokens` are the op's own, or the first few of them.
  FormatMatch(const schema::Index &schema, const schema::Definition &entry, const syntax::Item &op,
              ArrayRef<syntax::Token> tokens);
  FormatMatch(const FormatMatch &) = delete;

  /// The operand, attribute or type that `offset` touches, or null.
  const Span *spanAt(Offset offset) const;

  std::vector<schema::Element> format;
  std::vector<Span> spans;
  /// What could follow the last token. Empty if the tokens strayed from the format.
  std::vector<const schema::Element *> expected;
  /// Whether the tokens are all of an op in this format.
  bool isWhole = false;
};

} // namespace mlird::formats
