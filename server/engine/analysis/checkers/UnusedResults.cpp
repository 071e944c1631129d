#include "dialect/docs/Traits.h"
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

  void checkDefined(Node &node, const docs::Entry &definition, std::vector<Finding> &) override {
    if (docs::hasNoEffects(definition) && !definition.has(docs::IsTerminator) &&
        node.item.regions.empty() && !node.item.results().empty() && node.ops.front()->use_empty())
      unused.insert(&node);
  }

  void forget(Node &node) override { unused.erase(&node); }

  void report(CheckerReport &report) const override {
    for (Node *node : unused) {
      Item &item = node->item;
      ArrayRef<Ref> results = item.results();
      if (llvm::none_of(results, [&](const Ref &ref) { return isMentioned({&item, &ref}); }))
        report.problems.push_back(
            {item.rangeOf(results.front()).joinedWith(item.rangeOf(results.back())),
             Code::UnusedResult, "this result is never used, and its op has no other effect"});
    }
  }

private:
  /// Whether an op that has no operand for it, being broken or unknown, names a definition.
  bool isMentioned(Occurrence definition) const {
    Name name = definition.ref->name;
    // Thousands of functions may have a broken op with this name in it, and a use is mostly near.
    const Item *near = definition.item->next;
    for (unsigned left = nearbyOps; near && left > 0; near = near->next, --left)
      for (const Ref &ref : near->refs)
        if (ref.name == name && ref.kind == RefKind::Value &&
            syntax::findValue(name, *near, findArgument) == definition)
          return true;
    for (const auto *index : {&state.mentions, &state.looseUsers})
      if (auto users = index->find(name); users != index->end())
        for (const Node *user : users->second)
          if (user->item.isInside(*definition.item->region()) &&
              syntax::findValue(name, user->item, findArgument) == definition)
            return true;
    return false;
  }

  ChunkState &state;
  llvm::DenseSet<Node *> unused;
};

} // namespace

std::unique_ptr<Checker> makeUnusedResultChecker(ChunkState &state) {
  return std::make_unique<UnusedResults>(state);
}

} // namespace mlird::engine
