#pragma once

#include "syntax/Lexer.h"
#include "syntax/Names.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/TinyPtrVector.h"

#include <memory>

namespace mlird::syntax {

class Item;
class Region;

/// Regions and brackets nested deeper than this are refused: MLIR's parser would overflow its
/// stack.
inline constexpr unsigned maxNesting = 1000;

enum class RefKind : uint8_t {
  Result,
  /// An argument of a block, or certainly one of the op's regions.
  Argument,
  /// A use or, in an op with regions, perhaps an argument: scopes decide.
  Value,
  BlockDefinition,
  Block,
  SymbolDefinition,
  Symbol,
  /// The part after `::`.
  NestedSymbol,
  AliasDefinition,
  Alias,
  /// The `#x` of a trailing `loc(#x)`, which may be defined further down.
  LocationAlias,
  /// A dialect's type or attribute.
  DialectName,
};

/// A name with a sigil, in the text of an item outside its regions.
struct Ref {
  /// With the sigil, and without quotes.
  Name name;
  /// From the start of the item.
  Offset offset;
  Offset length;
  /// The N of `%x:N` or `%x#N`.
  uint32_t number;
  RefKind kind;
  bool parenthesized;
  /// A `Symbol` that its unknown op defines if nothing else does: `acme.fifo @out(%a, %b)`.
  bool mayDefine = false;

  StringRef str() const { return name->getKey(); }
  bool isValue() const { return kind <= RefKind::Value; }
  bool isSymbol() const {
    return kind >= RefKind::SymbolDefinition && kind <= RefKind::NestedSymbol;
  }
};

/// Lets a layer above keep its own data on an item, for as long as edits leave the item alone.
struct Attachment {
  virtual ~Attachment() = default;
};

enum class ItemKind : uint8_t {
  /// Holds a chunk, as its one region.
  Root,
  Op,
  Label,
  Alias,
  Metadata,
  BlockComment,
  StrayBrace,
};

/// What the parser knew at the end of an item. With it, parsing can resume there.
struct Boundary {
  TokenKind last = TokenKind::End;
  bool inBrackets : 1 = false;
  bool inComment : 1 = false;
  /// Nothing can be added, as after a label's colon.
  bool complete : 1 = false;
  /// Results were read, and no name yet.
  bool needsName : 1 = false;
};

/// Neighbouring items of a region. Offsets are relative to it, so an edit moves few of them.
struct Run {
  Region *region;
  Offset offset;
  std::vector<std::unique_ptr<Item>> items;
};

/// An op, or anything else that can stand in a list of ops.
class Item {
public:
  Offset begin() const;
  Range range() const {
    Offset start = begin();
    return {start, start + length};
  }
  Range rangeOf(const Ref &ref) const {
    Offset start = begin() + ref.offset;
    return {start, start + ref.length};
  }
  /// The op's name as written, or else the item's first token.
  Range nameRange() const {
    Offset start = begin() + nameOffset;
    return {start, start + nameLength};
  }
  /// The parts of the item's text that are not inside its regions' braces.
  llvm::SmallVector<Range, 2> ownRanges() const;

  Region *region() const { return run ? run->region : nullptr; }
  Item *parent() const;
  bool isInside(const Region &outer) const;

  StringRef opName() const { return name ? name->getKey() : ""; }
  OpTraits traits() const { return name ? *name->getValue() : OpTraits(); }
  const Ref *firstRef(RefKind kind) const;
  const Ref *symbol() const { return firstRef(RefKind::SymbolDefinition); }
  ArrayRef<Ref> results() const;

  /// Visits this item and those inside it, in the order of the text, entering where `visit` is
  /// true.
  void walk(llvm::function_ref<bool(Item &)> visit) const;

  Run *run = nullptr;
  Item *previous = nullptr, *next = nullptr;
  /// The op's full name, or null.
  Name name = nullptr;
  llvm::SmallVector<Ref, 0> refs;
  llvm::SmallVector<std::unique_ptr<Region>, 0> regions;
  std::unique_ptr<Attachment> attachment;
  /// From the start of the run or, for a root, of the text.
  Offset offset = 0, length = 0;
  Offset nameOffset = 0, nameLength = 0;
  /// From the start of the item: an attribute dictionary's `{` that nothing closes; or 0.
  Offset unclosedBrace = 0;
  uint16_t indent = Token::midLine;
  ItemKind kind = ItemKind::Op;
  Boundary boundary;
  bool generic : 1 = false;
  /// It looks like a new op, but may continue the item before it. Only MLIR can tell.
  bool doubtful : 1 = false;
  bool tooDeep : 1 = false;
};

/// A list of items, usually between braces. Blocks are the stretches between its labels.
class Region {
public:
  Offset begin() const { return owner->begin() + offset; }
  Range range() const {
    Offset start = begin();
    return {start, start + length};
  }
  /// The range without the braces.
  Range inside() const {
    Range all = range();
    return {all.begin + opened, all.end - closed};
  }

  Item *first() const { return runs.empty() ? nullptr : runs.front()->items.front().get(); }
  Item *last() const { return runs.empty() ? nullptr : runs.back()->items.back().get(); }
  /// The last item that starts at or before `position`, or null.
  Item *itemBefore(Offset position) const;
  /// Visits the items at any depth that touch `range`, entering where `visit` is true.
  void walk(Range range, llvm::function_ref<bool(Item &)> visit) const;

  /// The items that define `name` as a result, block, block argument, symbol or alias, in order.
  ArrayRef<Item *> definitionsOf(Name name) const;
  /// The items with a symbol of this name that they `mayDefine`, in order.
  ArrayRef<Item *> possibleDefinitionsOf(Name name) const;
  const llvm::SmallPtrSetImpl<Item *> &itemsWithRegions() const { return index().nesting; }

  /// Replaces the items strictly between `after` and `before`, either of which may be null, and
  /// moves the later ones by `shift`. The offsets of `items` count from the start of the text.
  std::vector<std::unique_ptr<Item>> splice(Item *after, Item *before,
                                            std::vector<std::unique_ptr<Item>> items, Offset shift);
  /// Appends items to an empty region that starts at `start`.
  void fill(std::vector<std::unique_ptr<Item>> items, Offset start);
  /// Makes this region and all around it longer, and moves what follows each.
  void grow(Offset shift);

  Item *owner = nullptr;
  /// The dialect whose ops may be written here without a prefix, as far as syntax can tell.
  StringRef dialect;
  /// From the start of the owner, braces included.
  Offset offset = 0, length = 0;
  uint16_t depth = 0;
  bool opened = false, closed = false;
  /// The text before it suggests a dictionary, so it is a region only while `startsBody` holds.
  bool needsBody = false;

private:
  using ItemsByName = llvm::DenseMap<Name, llvm::TinyPtrVector<Item *>>;
  struct Index {
    ItemsByName &tableFor(const Ref &ref) { return ref.mayDefine ? possible : definitions; }

    ItemsByName definitions, possible;
    llvm::SmallPtrSet<Item *, 4> nesting;
  };
  const Index &index() const;
  void addToIndex(Item &item) const;
  void removeFromIndex(Item &item);
  size_t positionOf(const Run &run) const;
  void insertRuns(size_t position, std::vector<std::unique_ptr<Item>> items, Offset start);

  std::vector<std::unique_ptr<Run>> runs;
  mutable std::unique_ptr<Index> cachedIndex;
};

inline Offset Item::begin() const {
  return run ? run->region->begin() + run->offset + offset : offset;
}
inline Item *Item::parent() const { return run ? run->region->owner : nullptr; }

} // namespace mlird::syntax
