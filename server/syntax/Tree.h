#pragma once

#include "syntax/Braces.h"
#include "syntax/Item.h"
#include "syntax/Markers.h"

namespace mlird::syntax {

/// The text between two markers, such as `// -----` lines. Chunks share nothing.
struct Chunk {
  Item root;
  std::vector<Repair> repairs;
  /// The length of the marker before the root, and of the `logged` text after it.
  Offset markerLength = 0, loggedLength = 0;
  /// The length of a dump that is not parsed, and so has an empty root. See `Tree::findWaking`.
  Offset dormantLength = 0;
  /// Whether it is IR that a tool has printed into a log; and whether it is any part of a log.
  bool isDump = false, isInLog = false;
  /// False for a part of `split-file` that is no MLIR. All of its text is then `logged`.
  bool isIr = true;

  Region &region() const { return *root.regions.front(); }
  /// That of the root, also if it is dormant.
  Range ir() const { return {root.offset, root.range().end + dormantLength}; }
  /// In a log, what follows the chunk's IR and is none: diagnostics, timings, a stack dump.
  Range logged() const { return {ir().end, ir().end + loggedLength}; }
};

/// What an edit did to a tree. It keeps what was removed alive.
struct Change {
  /// The region whose items were replaced; null if whole chunks were.
  Region *region = nullptr;
  /// The items on either side of the replaced ones, or null.
  Item *after = nullptr, *before = nullptr;
  std::vector<std::unique_ptr<Item>> removed;
  /// How many regions moved, unchanged, from the removed items to the new ones.
  size_t reusedRegions = 0;

  std::vector<std::unique_ptr<Chunk>> removedChunks;
};

/// A text and its items. There is a tree for any text, in any dialect and with any damage, and
/// after an edit it equals the tree of a fresh parse. It holds only offsets, so nothing is lost.
class Tree {
public:
  Tree(StringRef content, Vocabulary vocabulary) : Tree(Text(content), std::move(vocabulary)) {
    parse();
  }
  /// The same in two steps. Until `parse` has returned, only `text` may be read.
  Tree(Text content, Vocabulary vocabulary)
      : content(std::move(content)), interned(std::move(vocabulary)) {}
  void parse();

  /// Edits the text, and parses again as few items as it can.
  Change apply(const Edit &edit);

  /// The dumps of a log over this size lie dormant, but for the first, until an edit wakes them.
  static constexpr Offset largeLogBytes = 4 << 20;
  /// An edit that changes no text, and wakes the first dormant dump that touches `range`.
  std::optional<Edit> findWaking(Range range) const;
  /// Those that give a fresh tree of this text the dumps that are awake here.
  std::vector<Edit> wakings() const;

  const Text &text() const { return content; }
  const Names &names() const { return interned; }
  ArrayRef<std::unique_ptr<Chunk>> chunks() const { return chunkList; }
  Chunk &chunkAt(Offset offset) const { return *chunkList[chunkIndex(offset)]; }

  /// The comments that may speak to a test tool, in order: those with a colon, a dash or capitals.
  ArrayRef<Range> directives() const { return directiveList; }
  /// Those with one of lit's keywords or `expected-`, which are few beside those for FileCheck.
  ArrayRef<Range> runDirectives() const { return runDirectiveList; }
  /// Stays the same for as long as edits only move the directives.
  unsigned directivesVersion() const { return directiveEdits; }
  /// The comment that separates a chunk from the one before it; empty for the first.
  Range markerOf(const Chunk &chunk) const;

  /// The innermost item that touches `offset`, or null.
  Item *itemAt(Offset offset) const;
  /// The innermost region whose inside touches `range`; at least a chunk's.
  Region &regionAround(Range range) const;
  /// Visits the items at any depth that touch `range`, entering where `visit` is true.
  void walk(Range range, llvm::function_ref<bool(Item &)> visit) const;
  void walk(llvm::function_ref<bool(Item &)> visit) const { walk({0, content.size()}, visit); }

private:
  size_t chunkIndex(Offset offset) const;
  /// `marker` is the one before `range`.
  std::vector<std::unique_ptr<Chunk>> parseChunks(Range marker, Range range, bool mayBeDormant);
  bool mayMoveEndOfIr(Range lines) const;
  bool hasKeywordIn(Range lines) const;
  Change replaceAllChunks();
  Change replaceChunks(const Edit &edit);
  void updateDirectives(Range lines, Offset shift);
  void moveChunks(size_t first, Offset shift);

  Text content;
  Names interned;
  Splitting splitting;
  std::vector<std::unique_ptr<Chunk>> chunkList;
  std::vector<Range> directiveList, runDirectiveList;
  unsigned directiveEdits = 0;
};

} // namespace mlird::syntax
