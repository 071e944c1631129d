#include "engine/analysis/verify/Schedule.h"

#include "engine/analysis/verify/Verifier.h"
#include "mlir/Interfaces/CallInterfaces.h"

namespace mlird::engine {
namespace {

/// A finding may point at items that an edit has removed, or be cured by one far away. Only a hang
/// is not worth waiting for twice; and a checker's warning about its own op still holds.
bool mayBeOutdated(const Node &node, const Finding &finding) {
  return finding.code != Code::Hang &&
         (finding.severity == Severity::Error || finding.stage != Finding::Rule ||
          finding.place.item != &node.item);
}

/// A call reads only its callee's signature. Other users of a symbol may read its body, as
/// `llvm.blockaddress` does to find its tag.
bool mayReadBody(const Node &user) {
  return user.state == Node::Parsed && !user.ops.empty() &&
         !llvm::isa<mlir::CallOpInterface>(user.ops.front());
}

/// The dirty nodes, the ops around them, and the ops that may read those through a symbol.
std::vector<Node *> findDue(ChunkState &state) {
  std::vector<Node *> due(state.dirty.begin(), state.dirty.end());
  auto add = [&](Node *node) {
    if (state.dirty.insert(node).second)
      due.push_back(node);
  };
  auto addAncestors = [&] {
    for (size_t index = 0; index < due.size(); ++index)
      if (const Item *parent = due[index]->item.parent())
        add(nodeOf(*parent));
  };
  addAncestors();
  for (size_t index = 0, edited = due.size(); index < edited; ++index)
    if (const Item &item = due[index]->item; !item.regions.empty() && item.symbol())
      state.forEachUserOf(item.symbol()->name, [&](Node &user) {
        if (mayReadBody(user))
          add(&user);
      });
  for (Node *node : state.withFindings)
    if (llvm::any_of(node->read().findings,
                     [&](const Finding &finding) { return mayBeOutdated(*node, finding); }))
      add(node);
  addAncestors();
  return due;
}

} // namespace

void verifyAll(ChunkState &state, const Item &item) {
  if (!nodeOf(item) || nodeOf(item)->isOnlyHeader)
    return;
  for (const auto &region : item.regions)
    for (const Item *inner = region->first(); inner; inner = inner->next)
      verifyAll(state, *inner);
  verifyNode(state, *nodeOf(item));
}

void verifyChunk(ChunkState &state) {
  if (state.blocksChanged)
    state.dominance.invalidate();
  if (std::exchange(state.fresh, false)) {
    verifyAll(state, state.chunk.root);
  } else {
    std::vector<Node *> due = findDue(state);
    auto depth = [](const Node *node) {
      return node->item.region() ? node->item.region()->depth : -1;
    };
    llvm::sort(due, [&](const Node *a, const Node *b) { return depth(a) > depth(b); });
    for (Node *node : due)
      if (!node->isOnlyHeader)
        verifyNode(state, *node);
  }
  state.markAllVerified();
}

} // namespace mlird::engine
