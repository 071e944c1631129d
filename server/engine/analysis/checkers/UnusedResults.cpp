#include "engine/analysis/checkers/Checkers.h"
#include "engine/analysis/ir/ChunkState.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlird::engine {
namespace {

constexpr unsigned nearbyOps = 16;

class UnusedResults : public Checker {
public:
  explicit UnusedResults(ChunkState &state) : state(state) {}

  void check(Node &node, std::vector<Finding> &) override {
    // The effects of a large op would take a walk of all its regions, on every key.
    if (node.item.results().empty() || node.ops.size() != 1 || !node.ops.front()->use_empty() ||
        (isLarge(node.item) && !node.item.regions.empty()))
      return;
    if (state.context->run([&] { return mlir::wouldOpBeTriviallyDead(node.ops.front()); })
            .succeeded)
      unused.insert(&node);
  }

  void checkDefined(Node &node, const schema::Definition &definition,
                    std::vector<Finding> &) override {
    if (definition.effects == 0 && !definition.has(schema::IsTerminator) &&
        node.item.regions.empty() && !node.item.results().empty() && node.ops.front()->use_empty())
      unused.insert(&node);
  }

  void forget(Node &node) override {
    unused.erase(&node);
    if (auto user = standInUserOf.find(&node); user != standInUserOf.end()) {
      llvm::erase(usedBy[user->second], &node);
      standInUserOf.erase(user);
    }
    if (auto used = usedBy.find(&node); used != usedBy.end()) {
      for (Node *definer : used->second) {
        standInUserOf.erase(definer);
        unused.insert(definer);
      }
      usedBy.erase(used);
    }
  }

  void report(CheckerReport &report) override {
    for (Node *node : std::exchange(unused, {})) {
      Node *user = findUser(node->item);
      if (user && user->state == Node::StandIn) {
        standInUserOf[node] = user;
        usedBy[user].push_back(node);
        continue;
      }
      unused.insert(node);
      if (user)
        continue;
      const Item &item = node->item;
      report.problems.push_back(
          {item.rangeOf(item.results().front()).joinedWith(item.rangeOf(item.results().back())),
           Code::UnusedResult, "this result is never used, and its op has no other effect"});
    }
  }

private:
  /// An op that names one of the results but has no operand for it, being broken or unknown.
  Node *findUser(Item &definer) const {
    for (const Ref &result : definer.results())
      if (Node *user = findUser({&definer, &result}))
        return user;
    return nullptr;
  }

  Node *findUser(Occurrence definition) const {
    Name name = definition.ref->name;
    // Thousands of functions may have a broken op with this name in it, and a use is mostly near.
    const Item *near = definition.item->next;
    for (unsigned left = nearbyOps; near && left > 0; near = near->next, --left)
      for (const Ref &ref : near->refs)
        if (ref.name == name && ref.kind == RefKind::Value &&
            syntax::findValue(name, *near, findArgument) == definition)
          return nodeOf(*near);
    for (const auto *index : {&state.mentions, &state.looseUsers})
      if (auto users = index->find(name); users != index->end())
        for (Node *user : users->second)
          if (user->item.isInside(*definition.item->region()) &&
              syntax::findValue(name, user->item, findArgument) == definition)
            return user;
    return nullptr;
  }

  ChunkState &state;
  /// The ops whose results have no use in the IR.
  llvm::DenseSet<Node *> unused;
  /// In a project's dialect that is nearly every op. So one that a stand-in uses is set aside until
  /// the stand-in is forgotten, which also happens when its names come to mean other values.
  llvm::DenseMap<Node *, Node *> standInUserOf;
  llvm::DenseMap<Node *, llvm::SmallVector<Node *, 1>> usedBy;
};

} // namespace

std::unique_ptr<Checker> makeUnusedResultChecker(ChunkState &state) {
  return std::make_unique<UnusedResults>(state);
}

} // namespace mlird::engine
