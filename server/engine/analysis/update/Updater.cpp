#include "engine/analysis/update/Updater.h"

#include "engine/analysis/defined/DefinedOps.h"
#include "engine/analysis/link/Linker.h"
#include "engine/analysis/parse/Binder.h"
#include "engine/analysis/parse/Builder.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <map>

namespace mlird::engine {
namespace {

/// After an edit inside an op this small, the whole op is parsed again. That costs next to nothing,
/// and gives its parser the regions that it would have in a fresh analysis.
constexpr Offset smallOpBytes = 512;

bool isLabel(const Item *item) { return item && item->kind == ItemKind::Label; }

llvm::SmallVector<Item *> itemsBetween(Item *first, Item *end) {
  llvm::SmallVector<Item *> items;
  for (Item *item = first; item != end; item = item->next)
    items.push_back(item);
  return items;
}

/// The values that an item gives its region: an op's results, or a label's arguments.
auto valuesDefinedBy(const Item &item) {
  RefKind kind = isLabel(&item) ? RefKind::Argument : RefKind::Result;
  return llvm::make_filter_range(item.refs, [kind](const Ref &ref) { return ref.kind == kind; });
}

/// All that an op's own text tells the verifiers of the ops inside it, as one value to compare. An
/// op's name is left out, so that renaming a large function verifies none of them again. Null for a
/// stand-in.
mlir::Attribute headerOf(const Node &node) {
  if (node.state != Node::Parsed)
    return nullptr;
  mlir::Operation &op = *node.ops.front();
  mlir::Builder builder(op.getContext());
  mlir::NamedAttrList attributes(op.getAttrDictionary());
  attributes.erase(mlir::SymbolTable::getSymbolAttrName());
  llvm::SmallVector<mlir::Type> operands;
  for (mlir::Value operand : op.getOperands())
    if (operand)
      operands.push_back(operand.getType());
  llvm::SmallVector<mlir::Type> types{builder.getFunctionType(operands, op.getResultTypes())};
  for (mlir::Region &region : op.getRegions())
    types.push_back(builder.getTupleType(region.getArgumentTypes()));
  return builder.getArrayAttr(
      {attributes.getDictionary(op.getContext()), builder.getTypeArrayAttr(types)});
}

/// Takes the cheapest of three ways that is sure to give what a fresh analysis would:
///
/// - `rebuildShell`, if only the own text of a large op changed. Its regions keep their IR.
/// - `replace`, which builds just the new items, between their old neighbours.
/// - `rebuild` of the op around them, if the edit changed its blocks or that op is small.
class Updater {
public:
  explicit Updater(ChunkState &state) : state(state) {}

  void apply(syntax::Change &change) {
    syntax::Region &region = *change.region;
    llvm::SmallVector<Item *> added =
        itemsBetween(change.after ? change.after->next : region.first(), change.before);
    llvm::SmallVector<Item *> removed =
        llvm::map_to_vector(change.removed, [](auto &item) { return item.get(); });
    // Only white space changed. That can still make the ops around it large, or small again.
    if (added.empty() && removed.empty()) {
      for (Item *owner = region.owner; owner->parent(); owner = owner->parent())
        state.markDirty(nodeOf(*owner));
      return;
    }
    if (keepsBodies(change, added)) {
      rebuildShell(*removed.front(), *added.front());
    } else if (Item *around = widen(change, added, removed)) {
      discard(removed, added);
      rebuild(*around);
    } else {
      replace(region, change.after, change.before, removed);
    }
    rebuildAliasUsers();
  }

private:
  /// Whether only the own text of a large op changed.
  static bool keepsBodies(const syntax::Change &change, ArrayRef<Item *> added) {
    if (added.size() != 1 || change.removed.size() != 1)
      return false;
    const Item &old = *change.removed.front(), &now = *added.front();
    return isLarge(now) && now.name == old.name && now.generic == old.generic && !old.doubtful &&
           now.nameLength == old.nameLength && hasBodies(old) &&
           llvm::all_of(old.regions, [](auto &region) { return !region; }) &&
           old.regions.size() == now.regions.size() && change.reusedRegions == now.regions.size();
  }

  static bool hasBodies(const Item &op) {
    const Node *node = nodeOf(op);
    return node && op.kind == ItemKind::Op && !node->read().regions.empty();
  }

  /// The op around the added items that must be built again as a whole; null if they can be alone.
  static Item *widen(const syntax::Change &change, ArrayRef<Item *> added,
                     ArrayRef<Item *> removed) {
    Item *owner = change.region->owner;
    if (owner->kind == ItemKind::Root)
      return nullptr;
    bool changesBlocks = llvm::any_of(added, isLabel) || llvm::any_of(removed, isLabel) ||
                         (!change.after && isLabel(change.before)) || !change.region->first();
    // A parser may look at a block's last op, to decide on an implicit terminator.
    bool local = nodeOf(*owner) && nodeOf(*owner)->regionFor(*change.region) && !changesBlocks &&
                 owner->length > smallOpBytes && (isLarge(*owner) || !endsBlock(change.before));
    if (local)
      return nullptr;
    while (owner->parent()->kind != ItemKind::Root &&
           (!nodeOf(*owner) || owner->parent()->length <= smallOpBytes))
      owner = owner->parent();
    return owner;
  }

  /// Whether no further op stands between `next` and the end of its block.
  static bool endsBlock(const Item *next) {
    while (next && !isLabel(next) && (next->kind != ItemKind::Op || continuesPrevious(*next)))
      next = next->next;
    return !next || isLabel(next);
  }

  void rebuild(Item &item) { replace(*item.region(), item.previous, item.next, {}); }

  /// Builds the items between `after` and `before`, in place of `removed` and of what they had.
  void replace(syntax::Region &region, Item *after, Item *before, ArrayRef<Item *> removed) {
    // A doubtful item may be the rest of the op before it, so the two are always built together.
    if (after && after->kind == ItemKind::Op && !isLarge(*after) && !removed.empty() &&
        removed.front()->doubtful)
      after = after->previous;
    while (after && after->next && continuesPrevious(*after->next))
      after = after->previous;
    // One after the edit may also have lost the op that it was the rest of.
    while (before && ((before->doubtful && before->kind == ItemKind::Op && !isLarge(*before)) ||
                      nodeOf(*before)->state == Node::Absorbed))
      before = before->next;
    Item *first = after ? after->next : region.first();
    llvm::SmallVector<Item *> added = itemsBetween(first, before);

    llvm::SmallVector<Item *> old(removed);
    llvm::append_range(old,
                       llvm::make_filter_range(added, [](Item *item) { return nodeOf(*item); }));
    // The names that were defined here, and whether for certain: a doubtful `%x = ...` may have
    // been an argument of the op before it. Only a certain one has been checked against the `%x` of
    // nested regions.
    llvm::SmallDenseMap<Name, bool> oldNames;
    llvm::SmallVector<mlir::Block *> oldSuccessors;
    for (Item *item : old)
      for (const Ref &ref : valuesDefinedBy(*item))
        oldNames[ref.name] = item->name && !item->doubtful;
    Node &owner = *nodeOf(*region.owner);
    mlir::Region &built = *owner.regionFor(region);
    mlir::Block *block = before && !isLabel(before) ? nullptr : blockBefore(built, before);
    if (block)
      llvm::append_range(oldSuccessors, block->getSuccessors());
    bool wasTerminated = endsWithWrittenTerminator(built, owner);
    state.blocksChanged |= endsBlock(before);

    discard(old, added);
    for (auto [name, wasSure] : oldNames)
      noteDefinitionChange(state, region, name, /*isNew=*/false);
    for (Item *item : added)
      for (const Ref &ref : valuesDefinedBy(*item))
        if (!oldNames.lookup(ref.name))
          noteDefinitionChange(state, region, ref.name, /*isNew=*/true);
    Builder(state).build(first, before);
    for (Item *item : added)
      item->walk([&](Item &inner) { return noteBuilt(inner); });

    state.markDirty(&owner);
    markNeighbourDirty(after, &Item::previous);
    markNeighbourDirty(before, &Item::next);
    // A branch that changed can change what dominates what, anywhere in the region.
    if (!built.hasOneBlock() &&
        (!block ? endsBlock(before) : !llvm::equal(oldSuccessors, block->getSuccessors())))
      markAllDirty(*region.owner);
    // A terminator that came or went decides whether the parser adds an implicit one.
    if (region.owner->kind == ItemKind::Op && owner.state == Node::Parsed &&
        (owner.addsTerminator || !owner.isShell) &&
        wasTerminated != endsWithWrittenTerminator(built, owner))
      rebuildShell(*region.owner, *region.owner);
  }

  /// The block that ends at a label; the last one if that is null.
  static mlir::Block *blockBefore(mlir::Region &built, const Item *label) {
    mlir::Block *next = label ? nodeOf(*label)->read().block : nullptr;
    return next ? next->getPrevNode() : &built.back();
  }

  static bool endsWithWrittenTerminator(mlir::Region &region, const Node &owner) {
    for (mlir::Operation &op : llvm::reverse(region.back()))
      if (nodeOf(&op) != &owner)
        return op.hasTrait<mlir::OpTrait::IsTerminator>();
    return false;
  }

  void markNeighbourDirty(Item *item, Item *Item::*direction) {
    while (item && !isLabel(item) && item->kind != ItemKind::Alias && nodeOf(*item)->ops.empty())
      item = item->*direction;
    if (!item)
      return;
    state.markDirty(nodeOf(*item));
    // A branch may read its target's first op, as `llvm.invoke` does to find its landing pad.
    if (mlir::Block *block = direction == &Item::previous ? nodeOf(*item)->read().block : nullptr)
      for (mlir::BlockOperand &branch : block->getUses())
        state.markDirty(nodeOf(branch.getOwner()));
  }

  void markAllDirty(const Item &owner) {
    owner.walk([&](Item &item) {
      state.markDirty(nodeOf(item));
      return true;
    });
  }

  /// Parses the own text of `now` again, and gives it the regions' ops that `old` had.
  void rebuildShell(Item &old, Item &now) {
    Node &node = *nodeOf(old);
    mlir::Attribute oldHeader = headerOf(node);
    llvm::SmallVector<Item *> shell{&old};
    std::vector<mlir::Region> bodies(now.regions.size());
    llvm::SmallPtrSet<Name, 8> oldNames;
    for (const auto &region : now.regions)
      if (isLabel(region->first()))
        shell.push_back(region->first());
    for (Item *item : shell) {
      for (Occurrence definition : definitionsIn(*nodeOf(*item))) {
        unlinkUsers(state, definition);
        oldNames.insert(definition.ref->name);
      }
    }
    // The bodies are set aside without their implicit terminators, which the new shell brings.
    for (auto [built, body] : llvm::zip(node.read().regions, bodies)) {
      if (!built)
        continue;
      if (!built->back().empty() && nodeOf(&built->back().back()) == &node)
        built->back().back().erase();
      body.takeBody(*built);
    }
    destroy(shell, shell);

    Builder(state).buildApart(now, bodies);
    Node &fresh = *nodeOf(now);
    shell.front() = &now;
    for (Item *item : shell) {
      noteBuilt(*item);
      for (Occurrence definition : definitionsIn(*nodeOf(*item)))
        noteShellDefinition(now, definition.ref->name, !oldNames.contains(definition.ref->name));
    }
    for (Name name : oldNames)
      noteShellDefinition(now, name, /*isNew=*/false);
    // An op at any depth may read the header, as `llvm.landingpad` does for a `personality`.
    if (headerOf(fresh) != oldHeader)
      markAllDirty(now);
    for (mlir::Region *built : fresh.read().regions)
      if (built)
        for (mlir::Block &block : *built)
          markEndDirty(block, fresh);
  }

  void noteShellDefinition(const Item &op, Name name, bool isNew) {
    bool isResult = llvm::any_of(op.results(), [&](const Ref &ref) { return ref.name == name; });
    noteDefinitionChange(state, *op.region(), name, isNew && isResult);
    for (const auto &region : op.regions)
      noteDefinitionChange(state, *region, name, isNew);
  }

  void markEndDirty(mlir::Block &block, const Node &owner) {
    for (mlir::Operation &op : llvm::reverse(block))
      if (nodeOf(&op) != &owner)
        return state.markDirty(nodeOf(&op));
  }

  /// Removes the nodes and ops of `old`, and any that came into `added` with a region of theirs.
  void discard(ArrayRef<Item *> old, ArrayRef<Item *> added) {
    llvm::SmallVector<Item *> items;
    llvm::SmallPtrSet<Item *, 8> seen;
    for (Item *top : llvm::concat<Item *const>(old, added))
      if (seen.insert(top).second)
        top->walk([&](Item &item) {
          items.push_back(&item);
          return true;
        });
    for (Item *item : old)
      if (nodeOf(*item))
        for (Occurrence definition : definitionsIn(*nodeOf(*item)))
          unlinkUsers(state, definition);
    destroy(old, items);
  }

  /// Destroys the ops of `tops`, and the nodes of `items`.
  void destroy(ArrayRef<Item *> tops, ArrayRef<Item *> items) {
    llvm::SmallVector<mlir::Operation *> ops;
    for (Item *top : tops)
      if (nodeOf(*top))
        llvm::append_range(ops, nodeOf(*top)->ops);
    for (mlir::Operation *op : ops) {
      state.blocksChanged |= op->getNumRegions() != 0 || op->getNumSuccessors() != 0;
      op->walk([&](mlir::Operation *nested) {
        noteSymbolChange(*nested);
        for (mlir::Value operand : nested->getOperands())
          if (operand)
            state.markDirty(nodeOf(operand.getLoc()));
      });
    }
    for (mlir::Operation *op : ops) {
      op->dropAllReferences();
      op->dropAllDefinedValueUses();
    }
    for (mlir::Operation *op : ops)
      op->erase();
    for (Item *item : items) {
      if (!nodeOf(*item))
        continue;
      noteAliasChange(*item);
      markNamesakesDirty(*item);
      state.detach(*item);
    }
  }

  bool noteBuilt(Item &item) {
    Node *node = nodeOf(item);
    if (!node)
      return false;
    for (mlir::Operation *op : node->ops) {
      noteSymbolChange(*op);
      state.blocksChanged |= op->getNumSuccessors() != 0;
    }
    noteAliasChange(item);
    markNamesakesDirty(item);
    return true;
  }

  /// MLIR sees no symbol in a project's op in custom form, neither its own nor its callee.
  void markNamesakesDirty(const Item &item) {
    bool isUnseen = item.symbol() && nodeOf(item)->state == Node::StandIn;
    for (const Ref &ref : item.refs)
      if (ref.isSymbol() && mayDefineSymbol(item, ref.name))
        state.forEachUserOf(ref.name, [&](Node &user) {
          if (user.item.traits().foreign || (isUnseen && user.item.symbol()))
            state.markDirty(&user);
        });
  }

  void noteSymbolChange(mlir::Operation &op) {
    if (op.hasTrait<mlir::OpTrait::SymbolTable>())
      state.symbolTables.invalidateSymbolTable(&op);
    auto symbol = op.getAttrOfType<mlir::StringAttr>(mlir::SymbolTable::getSymbolAttrName());
    if (!symbol)
      return;
    state.symbolTables.invalidateSymbolTable(op.getParentOp());
    state.symbolsChanged = true;
    state.forEachUserOf(state.tree.names().find(("@" + symbol.getValue()).str()),
                        [&](Node &user) { state.markDirty(&user); });
  }

  void noteAliasChange(const Item &item) {
    if (const Ref *name = item.kind == ItemKind::Alias ? &item.refs.front() : nullptr;
        name && !settled.contains(name->name))
      changedAliases.insert(name->name);
  }

  /// Parses again each item that uses a changed alias. That may change further aliases, but those
  /// stand below, so one pass down the text reaches everything.
  void rebuildAliasUsers() {
    std::map<Offset, Item *> pending;
    while (true) {
      for (Name alias : std::exchange(changedAliases, {})) {
        settled.insert(alias);
        for (Node *user : NodeSet(state.mentions.lookup(alias))) {
          state.markDirty(user);
          if (dependsOn(user->item, alias))
            pending.emplace(user->item.begin(), &user->item);
        }
      }
      if (pending.empty())
        return;
      Item *item = pending.extract(pending.begin()).mapped();
      while (item->parent()->kind != ItemKind::Root && item->parent()->length <= smallOpBytes)
        item = item->parent();
      if (isLabel(item) && item->parent()->kind != ItemKind::Root)
        rebuild(*item->parent());
      else if (nodeOf(*item) && isLarge(*item) && hasBodies(*item))
        rebuildShell(*item, *item);
      else if (nodeOf(*item))
        rebuild(*item);
    }
  }

  /// Whether an item must be parsed again for an alias. One that only has it in a trailing
  /// `loc(#x)` need not. Nor need the alias's own definition, unless the name is defined twice.
  bool dependsOn(const Item &user, Name alias) const {
    bool contested = state.chunk.region().definitionsOf(alias).size() > 1 ||
                     nodeOf(user)->state == Node::StandIn;
    bool depends = false;
    user.walk([&](const Item &item) {
      depends |= llvm::any_of(item.refs, [&](const Ref &ref) {
        return ref.name == alias &&
               (ref.kind == RefKind::Alias || (ref.kind == RefKind::AliasDefinition && contested));
      });
      return !hasBodies(item);
    });
    return depends;
  }

  ChunkState &state;
  /// The aliases whose users are still to be built again, and those whose users have been.
  llvm::SmallPtrSet<Name, 4> changedAliases, settled;
};

} // namespace

void applyChange(ChunkState &state, syntax::Change &change) { Updater(state).apply(change); }

} // namespace mlird::engine
