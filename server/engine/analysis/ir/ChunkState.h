#pragma once

#include "engine/analysis/ir/Checker.h"
#include "engine/analysis/ir/Node.h"
#include "engine/analysis/ir/Workbench.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace mlird::engine {

using NodeSet = llvm::SmallPtrSet<Node *, 2>;

/// The IR of one chunk, and the indexes that say what an edit affects.
struct ChunkState {
  ChunkState(const syntax::Tree &tree, syntax::Chunk &chunk, std::shared_ptr<Workbench> context);
  ~ChunkState();

  /// Gives an item its node, which is then due to be verified.
  Node &attach(Item &item, Node::State state);
  /// Destroys an item's node, once its ops are gone.
  void detach(Item &item);
  void markDirty(Node *node) {
    if (node && !fresh)
      dirty.insert(node);
  }
  void markAllVerified() {
    dirty = {};
    fresh = symbolsChanged = blocksChanged = false;
  }
  /// Has a node follow a symbol or an alias that is not in its own text; null is any symbol.
  void mention(Node &node, Name name);
  /// Records that a node names something of an unknown dialect.
  void noteForeign(Node &node, StringRef dialect);
  /// Visits the nodes that name a symbol, and those that may through an alias.
  void forEachUserOf(Name symbol, llvm::function_ref<void(Node &)> visit) const;
  bool hasUnknownDialects() const;
  Workbench::Suspects suspects() const {
    return {.standIns = standIns > 0 || !looseUsers.empty(),
            .unknownDialects = hasUnknownDialects()};
  }

  const syntax::Tree &tree;
  syntax::Chunk &chunk;
  std::shared_ptr<Workbench> context;
  mlir::Operation *module;
  mlir::SymbolTableCollection symbolTables;

  /// Who names each symbol and alias; and each value, of those who have no operand for it.
  llvm::DenseMap<Name, NodeSet> mentions;
  /// Who has a loose use of each value.
  llvm::DenseMap<Name, NodeSet> looseUsers;
  struct Foreign {
    llvm::DenseSet<Node *> nodes;
    /// The first of them in the text; null if that is not known.
    Node *first = nullptr;
  };
  llvm::StringMap<Foreign> foreign;
  llvm::DenseSet<Node *> withFindings;
  /// The shells whose implicit terminator yields the results of the op before it, as in
  /// `vector.mask`. The linker gives it those.
  llvm::DenseSet<Node *> yieldingResults;
  size_t standIns = 0;
  std::vector<std::unique_ptr<Checker>> checkers;

  /// Functions with nothing to report, which are not built yet.
  llvm::SetVector<Item *> postponed;
  /// While there are such: the functions whose bodies can be edited before they are built.
  std::vector<Item *> editable;
  /// Items with nothing to report, which are built but not verified yet.
  std::vector<Item *> unverified;

  /// What is left to do for the edits so far.
  llvm::DenseSet<Node *> unlinked, dirty;
  /// Nothing has been verified yet, so `dirty` need not say so.
  bool fresh = true;
  bool symbolsChanged = false;
  /// A region or the end of a block has changed, so `dominance` and the checks of blocks are stale.
  bool blocksChanged = false;
  mlir::DominanceInfo dominance;
  /// Its context may remember another body for one of its named structs.
  bool mayConflict = false;
};

} // namespace mlird::engine
