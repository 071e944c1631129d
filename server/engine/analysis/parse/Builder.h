#pragma once

#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

class Fragment;

/// Makes nodes and IR for items. It parses many ops at once, for speed, and divides on failure: a
/// run of ops into single ones, and an op into its shell and its regions' items. What still fails
/// becomes a stand-in. The result does not depend on how the items were grouped.
class Builder {
public:
  explicit Builder(ChunkState &state) : state(state) {}

  /// Builds the items from `first` up to `end`, which may be null. Their region and its blocks
  /// exist.
  void build(Item *first, Item *end);

  /// Builds an op's shell, then its regions. Given the blocks of each region in `bodies`, it puts
  /// those back instead, and their items keep their nodes.
  void buildApart(Item &op, llvm::MutableArrayRef<mlir::Region> bodies = {});
  /// Builds an op with a hole in the place of each region's items.
  void buildShell(Item &op);

private:
  /// An op and the items that may continue it.
  struct Unit {
    Item *first, *last;
  };

  bool isWhole(const Item &op) const;
  void buildUnits(ArrayRef<Unit> units);
  void buildRegion(const syntax::Region &region, mlir::Region &built, mlir::Region *body);
  void buildLabel(Item &label, mlir::Region &region);
  void buildOther(Item &item);
  void buildTopLevel(Item &item);
  void bindTopLevel(Item &item, const Fragment &fragment);
  /// Builds some of the aliases that start at `first`, and returns the last of them.
  Item *buildAliases(Item &first, Item *end);
  /// For custom syntax that MLIR lacks. It has the types that a project's definition of the op
  /// tells.
  void buildForeign(Item &op);
  Node &makeStandIn(Item &item, std::vector<Finding> findings = {}, mlir::TypeRange results = {},
                    std::optional<mlir::RegisteredOperationName> ownName = std::nullopt);
  std::vector<Finding> findingsOf(Fragment &fragment, const Item &item);

  ChunkState &state;
};

/// Whether `item` may be the rest of the op before it, so that the two are built together.
bool continuesPrevious(const Item &item);

} // namespace mlird::engine
