#pragma once

#include "engine/analysis/ir/ChunkState.h"
#include "engine/analysis/parse/Fragment.h"

namespace mlird::engine {

/// Matches the ops of a parsed fragment with the items that they came from, gives those their
/// nodes, and moves the ops into the chunk.
class Binder {
public:
  Binder(ChunkState &state, Fragment &fragment) : state(state), fragment(fragment) {}

  /// For the items from `first` up to `end`. Does nothing, and is false, if MLIR divided their text
  /// into ops in a way that the syntax tree did not foresee.
  bool bindOps(Item &first, Item *end);
  /// Gives one item all the ops, whatever they are.
  void bindWhole(Item &item);
  /// For a shell. Its holes stay, one in each region of the node. False if some did not appear.
  bool bindShell(Item &item);
  void bindLabel(Item &label, mlir::Block &block);

private:
  struct Match {
    Item *item;
    llvm::TinyPtrVector<mlir::Operation *> ops;
    mlir::Block *block;
  };
  using Matches = llvm::SmallVector<Match, 8>;

  bool matchOps(mlir::Block &block, Item *&item, Item *end, Matches &matches) const;
  bool matchRegions(const Item &item, mlir::Operation &op,
                    llvm::SmallVectorImpl<mlir::Region *> &regions, Matches &matches) const;
  void bind(ArrayRef<Match> matches, bool mayEnter = true);
  void bindArguments(Node &node, mlir::Block &block);
  void claim(Node &node, mlir::Operation &op);
  void noteIfUnknown(Node &node);
  void mentionInside(Node &node);
  void moveIntoChunk(Item &first);

  ChunkState &state;
  Fragment &fragment;
  llvm::SmallVector<Node *> bound;
};

/// Where the ops of an item go: after those of the items before it.
std::pair<mlir::Block *, mlir::Block::iterator> insertionPoint(const Item &item);

/// The block of a label that `user` names, or null.
mlir::Block *findBlock(Name name, const Item &user);

} // namespace mlird::engine
