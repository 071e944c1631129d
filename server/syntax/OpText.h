#pragma once

#include "syntax/Tree.h"

namespace mlird::syntax {

/// The tokens of an item outside its regions, with the regions' braces. Each stretch is cut short
/// after a few thousand bytes, which only a huge constant exceeds.
std::vector<Token> ownTokens(const Text &text, const Item &item);

/// The index of the innermost bracket that is still open at the end of `tokens`.
std::optional<size_t> openBracket(ArrayRef<Token> tokens);

/// The tokens that end at or before `offset`.
ArrayRef<Token> tokensBefore(ArrayRef<Token> tokens, Offset offset);

/// The item whose own text `offset` is in, or would continue; null where a new one would start.
Item *opBeingTyped(const Tree &tree, Offset offset);

/// The types among some tokens, outside attribute dictionaries and up to a bracket that closes.
std::vector<Range> typesIn(ArrayRef<Token> tokens);

std::string withoutSpaces(StringRef text);

/// An item's text up to its first region, cut short if it is long.
std::string headline(const Text &text, const Item &item);

} // namespace mlird::syntax
