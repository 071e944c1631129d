#pragma once

#include "syntax/Item.h"

// Ops have a syntax of their own and no separator, so where one ends is a judgement. These
// functions make it for any dialect. They look no further than the end of the line or the next
// brace, which bounds what an edit can affect.

namespace mlird::syntax {

/// A token and the means to look past it.
struct Lookahead {
  const Token &token;
  const Lexer &rest;
  Names &names;
  /// The region's `dialect`.
  StringRef dialect;
};

/// `Doubtful` makes a new item, which MLIR's parser may find to be the rest of the one before.
enum class Start : uint8_t { No, Doubtful, Yes };

/// A quick test that rules out most tokens: numbers, punctuation, and operands and types mid-line.
inline bool mayStartItem(const Item &before, const Token &token) {
  using enum TokenKind;
  if (token.startsLine() || before.boundary.complete)
    return true;
  TokenKind last = before.boundary.last;
  bool followsSeparator = last == Comma || last == Colon || last == Equal;
  return token.is(Value, Word, String) ? !followsSeparator
                                       : token.is(Block, Hash, Bang, MetadataBegin);
}

/// Whether the token starts a new item, given the item before it so far.
Start startsItem(const Item &before, const Lookahead &ahead);

enum class Definition : uint8_t { None, Function, Module };

/// No function or module is written inside a function, so one that starts a line shows where a
/// function with a lost `}` ends.
Definition definitionKind(Name op);
/// The same for the op that a token names, if the token starts a line.
Definition startsDefinition(const Token &token, Names &names);

/// Whether the token, a `{`, opens a region rather than a dictionary, by what follows it.
bool opensRegion(const Lookahead &ahead);

/// Whether the text after a `{` can only be a region: a new line with a value or a label.
bool startsBody(Lexer rest);

} // namespace mlird::syntax
