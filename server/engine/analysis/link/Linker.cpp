#include "engine/analysis/link/Linker.h"

#include "engine/analysis/ir/Scaffold.h"
#include "platform/Invariant.h"

namespace mlird::engine {
namespace {

bool tryLink(ChunkState &state, const Use &use, const Node &user) {
  auto values = valuesOf(syntax::findValue(use.name, user.item, findArgument));
  if (use.number >= values.size() || values[use.number].getType() != use.type)
    return false;
  use.operand->set(values[use.number]);
  state.markDirty(nodeOf(values[use.number].getLoc()));
  return true;
}

void loosen(ChunkState &state, const Use &use) {
  Node *user = nodeOf(use.operand->getOwner());
  invariant(user, "each op of a chunk is located at its node");
  use.operand->drop();
  user->edit().looseUses.push_back({use, nullptr});
  state.looseUsers[use.name].insert(user);
  state.unlinked.insert(user);
}

void addPlaceholder(LooseUse &use) {
  mlir::Operation *user = use.operand->getOwner();
  mlir::Operation *placeholder =
      StandInOp::create(mlir::UnknownLoc::get(user->getContext()), use.type);
  use.holder = std::make_unique<mlir::Region>(user);
  use.holder->emplaceBlock().push_back(placeholder);
  use.operand->set(placeholder->getResult(0));
}

/// Some verifiers follow an index back through the ops that compute it.
void markIndexUsersDirty(ChunkState &state, Node &start, llvm::DenseSet<Node *> &seen) {
  llvm::SmallVector<Node *> pending{&start};
  while (!pending.empty())
    for (mlir::Operation *op : pending.pop_back_val()->ops)
      for (mlir::Value result : op->getResults())
        if (result.getType().isIndex())
          for (mlir::Operation *user : result.getUsers())
            if (Node *node = nodeOf(user); seen.insert(node).second) {
              state.markDirty(node);
              pending.push_back(node);
            }
}

void unlinkDefinitionsAmong(ChunkState &state, const Item &item, Name name) {
  Node *node = nodeOf(item);
  if (!node)
    return;
  for (Occurrence definition : definitionsIn(*node)) {
    if (definition.ref->name == name) {
      unlinkUsers(state, definition);
      state.markDirty(node);
    }
  }
}

void unlinkNestedDefinitions(ChunkState &state, const syntax::Region &region, Name name) {
  for (const Item *item : region.itemsWithRegions()) {
    unlinkDefinitionsAmong(state, *item, name);
    for (const auto &nested : item->regions) {
      for (const Item *definer : nested->definitionsOf(name))
        unlinkDefinitionsAmong(state, *definer, name);
      unlinkNestedDefinitions(state, *nested, name);
    }
  }
}

bool isImplicitYield(const ChunkState &state, mlir::Operation &op) {
  return state.yieldingResults.contains(nodeOf(&op)) && nodeOf(op.getParentOp()) == nodeOf(&op);
}

/// Gives a shell's implicit terminator the results of the op before it, as its parser would have.
void linkImplicitYield(ChunkState &state, Node &shell) {
  for (mlir::Region &region : shell.ops.front()->getRegions()) {
    mlir::Operation *yield = region.empty() ? nullptr : &region.back().back();
    mlir::Operation *last = yield ? yield->getPrevNode() : nullptr;
    if (last && isImplicitYield(state, *yield) &&
        !llvm::equal(yield->getOperands(), last->getResults())) {
      yield->setOperands(last->getResults());
      state.markDirty(nodeOf(last));
    }
  }
}

} // namespace

void link(ChunkState &state, Use use) {
  const Node *user = nodeOf(use.operand->getOwner());
  invariant(user, "each op of a chunk is located at its node");
  if (!tryLink(state, use, *user))
    loosen(state, use);
}

void unlinkUsers(ChunkState &state, Occurrence definition) {
  for (auto [number, value] : llvm::enumerate(valuesOf(definition))) {
    for (mlir::OpOperand &operand : llvm::make_early_inc_range(value.getUses())) {
      // These uses are not in the text, and so have no name to look up: those of an op's arguments
      // in the body that its parser made, and those of `linkImplicitYield`.
      Node *user = nodeOf(operand.getOwner());
      bool isUnwritten = definition.ref->kind == RefKind::Result
                             ? isImplicitYield(state, *operand.getOwner())
                             : user == nodeOf(*definition.item);
      if (!isUnwritten)
        loosen(state,
               {&operand, definition.ref->name, static_cast<uint32_t>(number), value.getType()});
    }
  }
}

void noteDefinitionChange(ChunkState &state, const syntax::Region &region, Name name, bool isNew) {
  for (const syntax::Region *scope = &region; scope; scope = scope->owner->region()) {
    for (const Item *definer : scope->definitionsOf(name))
      unlinkDefinitionsAmong(state, *definer, name);
    unlinkDefinitionsAmong(state, *scope->owner, name);
  }
  if (isNew)
    unlinkNestedDefinitions(state, region, name);
  if (auto users = state.looseUsers.find(name); users != state.looseUsers.end())
    for (Node *user : users->second)
      if (user->item.isInside(region))
        state.unlinked.insert(user);
  // A stand-in has no operands, and looks its values up when it is verified.
  state.forEachUserOf(name, [&](Node &user) {
    if (user.state == Node::StandIn && user.item.isInside(region))
      state.markDirty(&user);
  });
}

void correctLinks(ChunkState &state, Node &node) {
  for (Occurrence definition : definitionsIn(node))
    if (syntax::findEarlierValue(definition.ref->name, node.item, findArgument))
      unlinkUsers(state, definition);

  // MLIR lets a use reach a later definition inside a region, and leaves it to the verifier.
  for (mlir::Operation *op : node.ops) {
    for (mlir::OpOperand &operand : op->getOpOperands()) {
      mlir::Value value = operand.get();
      if (!value || value.getParentBlock() == op->getBlock() ||
          value.getParentRegion()->isAncestor(op->getParentRegion()))
        continue;
      if (auto [definition, number] = definitionOf(value); definition)
        loosen(state, {&operand, definition.ref->name, number, value.getType()});
    }
  }
}

void finishLinking(ChunkState &state) {
  for (Node *shell : state.yieldingResults)
    linkImplicitYield(state, *shell);
  llvm::DenseSet<Node *> seen;
  for (Node *user : std::exchange(state.unlinked, {})) {
    std::vector<LooseUse> uses = std::exchange(user->edit().looseUses, {});
    for (const LooseUse &use : uses)
      state.looseUsers[use.name].erase(user);
    for (LooseUse &use : uses) {
      if (tryLink(state, use, *user))
        continue;
      if (!use.holder)
        addPlaceholder(use);
      state.looseUsers[use.name].insert(user);
      user->edit().looseUses.push_back(std::move(use));
    }
    state.markDirty(user);
    if (!state.fresh)
      markIndexUsersDirty(state, *user, seen);
  }
}

} // namespace mlird::engine
