#include "engine/analysis/ir/ChunkState.h"

#include "engine/analysis/ir/Dialects.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlird::engine {
namespace {

bool isMention(const Node &node, const Ref &ref) {
  if (ref.isValue())
    return node.state != Node::Parsed && ref.kind != RefKind::Result;
  return ref.kind >= RefKind::SymbolDefinition && ref.kind <= RefKind::LocationAlias;
}

void eraseFrom(llvm::DenseMap<Name, NodeSet> &index, Name name, Node *node) {
  auto found = index.find(name);
  if (found != index.end() && found->second.erase(node) && found->second.empty())
    index.erase(found);
}

} // namespace

ChunkState::ChunkState(const syntax::Tree &tree, syntax::Chunk &chunk,
                       std::shared_ptr<Workbench> shared)
    : tree(tree), chunk(chunk), context(std::move(shared)) {
  Node &root = attach(chunk.root, Node::Parsed);
  module = mlir::ModuleOp::create(root.location());
  root.ops.push_back(module);
  root.edit().regions.push_back(&module->getRegion(0));
  for (auto make : context->environment.addons.checkers)
    checkers.push_back(make(*this));
}

ChunkState::~ChunkState() {
  module->dropAllReferences();
  module->destroy();
  chunk.root.walk([](Item &item) {
    item.attachment.reset();
    return true;
  });
}

void ChunkState::forEachUserOf(Name symbol, llvm::function_ref<void(Node &)> visit) const {
  for (Name name : {symbol, Name()})
    if (auto users = mentions.find(name); users != mentions.end())
      for (Node *user : users->second)
        visit(*user);
}

bool ChunkState::hasUnknownDialects() const {
  return llvm::any_of(foreign, [](const auto &dialect) { return !dialect.second.nodes.empty(); });
}

Node &ChunkState::attach(Item &item, Node::State state) {
  item.attachment = std::make_unique<Node>(item, state, context->nodeLocation);
  Node &node = *nodeOf(item);
  for (const Ref &ref : item.refs) {
    symbolsChanged |= ref.isSymbol();
    if (isMention(node, ref))
      mentions[ref.name].insert(&node);
    if (std::optional<StringRef> dialect = foreignDialectOf(ref, *context)) {
      noteForeign(node, *dialect);
      node.mentionsForeign = true;
    }
    if (ref.kind == RefKind::Alias)
      if (Occurrence alias = syntax::findIn(chunk.region(), ref.name); alias && nodeOf(*alias.item))
        node.mentionsForeign |=
            alias.item->begin() < item.begin() && nodeOf(*alias.item)->mentionsForeign;
  }
  standIns += state == Node::StandIn;
  markDirty(&node);
  return node;
}

void ChunkState::mention(Node &node, Name name) {
  if (mentions[name].insert(&node).second)
    node.edit().hiddenMentions.push_back(name);
}

void ChunkState::noteForeign(Node &node, StringRef dialect) {
  Foreign &users = foreign[dialect];
  if (users.nodes.empty() || (users.first && node.item.begin() < users.first->item.begin()))
    users.first = &node;
  users.nodes.insert(&node);
}

void ChunkState::detach(Item &item) {
  Node *node = nodeOf(item);
  for (const Ref &ref : item.refs) {
    symbolsChanged |= ref.isSymbol();
    if (isMention(*node, ref))
      eraseFrom(mentions, ref.name, node);
  }
  for (Name name : node->read().hiddenMentions)
    eraseFrom(mentions, name, node);
  for (const LooseUse &use : node->read().looseUses)
    eraseFrom(looseUsers, use.name, node);
  for (auto &[dialect, users] : foreign)
    if (users.nodes.erase(node) && users.first == node)
      users.first = nullptr;
  for (llvm::DenseSet<Node *> *set : {&withFindings, &yieldingResults, &unlinked, &dirty})
    set->erase(node);
  for (const auto &checker : checkers)
    checker->forget(*node);
  standIns -= node->state == Node::StandIn;
  item.attachment.reset();
}

} // namespace mlird::engine
