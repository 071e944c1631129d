#pragma once

#include "syntax/Tree.h"

namespace mlird::features {

/// The tokens of an item outside its regions, with the regions' braces. Each stretch is cut short
/// after a few thousand bytes, which only a huge constant exceeds.
std::vector<syntax::Token> ownTokens(const Text &text, const syntax::Item &item);

/// The index of the innermost bracket that is still open at the end of `tokens`.
std::optional<size_t> openBracket(ArrayRef<syntax::Token> tokens);

/// The tokens that end at or before `offset`.
ArrayRef<syntax::Token> tokensBefore(ArrayRef<syntax::Token> tokens, Offset offset);

/// The item whose own text `offset` is in, or would continue; null where a new one would start.
syntax::Item *opBeingTyped(const syntax::Tree &tree, Offset offset);

/// The types among some tokens, outside attribute dictionaries and up to a bracket that closes.
std::vector<Range> typesIn(ArrayRef<syntax::Token> tokens);

std::string withoutSpaces(StringRef text);

/// An item's text up to its first region, cut short if it is long.
std::string headline(const Text &text, const syntax::Item &item);

} // namespace mlird::features
