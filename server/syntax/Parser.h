#pragma once

#include "syntax/Boundaries.h"
#include "syntax/Braces.h"

namespace mlird::syntax {

/// Reads items from a position in a chunk. It accepts any text. The offsets of the items that it
/// returns count from the start of the text.
class Parser {
public:
  /// A region that the parser skipped, since `findReusable` had it from before an edit.
  struct Reuse {
    Item *owner;
    size_t index;
    Region *old;
  };

  Parser(const Text &text, Range range, Names &names, ArrayRef<Repair> repairs)
      : text(text), limit(range.end), names(names), repairs(repairs), lexer(text, range),
        token(lexer.next()) {}

  /// Reads the items of `region` up to its end, or until `stop` accepts the start of one.
  /// The first one is `doubtful` as given.
  std::vector<std::unique_ptr<Item>>
  parseItems(const Region &region, bool doubtful = false,
             llvm::function_ref<bool(const Token &, bool doubtful)> stop = nullptr);

  /// Whether the current token would start an item after `before`. The end of the region does.
  Start startsAfter(const Item &before, const Region &region);

  const Token &current() const { return token; }

  /// Offers an unchanged region for the `{` at an offset.
  llvm::function_ref<Region *(Offset)> findReusable;
  std::vector<Reuse> reused;

private:
  struct Header;

  std::unique_ptr<Item> parseItem(const Region &region, Start &next);
  void parseHead(Header &header);
  void parseToken(Header &header);
  void parseBrace(Header &header);
  void parseDictionary(Header &header);
  void parseRegion(Header &header, bool opened);
  void noteRef(Header &header, RefKind kind);
  void noteName(Header &header);
  void consume(Header &header);

  std::vector<Token> tokensAfterName(const Item &op) const;
  /// Where an op's definition puts its symbol, if the op has several to choose from.
  std::optional<Offset> findSymbol(const Item &op) const;

  bool hasRepair(Range range, Repair::Kind kind) const;
  bool isRepair(Repair::Kind kind) const { return hasRepair(token.range(), kind); }
  bool endsRegion(const Region &region) const;
  /// Whether a region that lost its `}` ends before this line.
  bool endsUnclosed(const Region &region) const;
  Lookahead lookahead(StringRef dialect) { return {token, lexer, names, dialect}; }

  const Text &text;
  Offset limit;
  Names &names;
  ArrayRef<Repair> repairs;
  Lexer lexer;
  Token token;
};

} // namespace mlird::syntax
