#include "engine/analysis/parse/Binder.h"

#include "engine/analysis/ir/Scaffold.h"
#include "engine/analysis/link/Linker.h"

namespace mlird::engine {

std::pair<mlir::Block *, mlir::Block::iterator> insertionPoint(const Item &item) {
  for (const Item *before = item.previous; before; before = before->previous) {
    const Node *node = nodeOf(*before);
    if (node && !node->ops.empty())
      return {node->ops.back()->getBlock(), std::next(node->ops.back()->getIterator())};
    if (mlir::Block *block = node ? node->read().block : nullptr)
      return {block, block->begin()};
  }
  mlir::Block &entry = nodeOf(*item.parent())->regionFor(*item.region())->front();
  return {&entry, entry.begin()};
}

mlir::Block *findBlock(Name name, const Item &user) {
  Occurrence label = syntax::findIn(*user.region(), name);
  return label && nodeOf(*label.item) ? nodeOf(*label.item)->read().block : nullptr;
}

bool Binder::matchOps(mlir::Block &block, Item *&item, Item *end, Matches &matches) const {
  size_t first = matches.size();
  auto isOp = [&] { return item != end && item->kind == ItemKind::Op; };
  auto startsNextOp = [&] {
    return item->boundary.needsName && item->boundary.last == syntax::TokenKind::Equal;
  };
  auto absorbUntil = [&](Offset offset) {
    for (; isOp() && item->doubtful && matches.size() > first && item->range().end <= offset &&
           !startsNextOp();
         item = item->next)
      matches.push_back({item, {}, nullptr});
  };
  for (mlir::Operation &op : block) {
    const auto *written = fragment.state.getOpDef(&op);
    if (!written && &op == &block.back())
      break; // An implicit terminator.
    if (!written)
      return false;
    Offset name = fragment.offsetOf(written->loc.Start);
    absorbUntil(name);
    while (&block == &fragment.body() && item != end && item->kind == ItemKind::Label &&
           item->begin() < name)
      item = item->next;
    // The results may stand on a line of their own, above the op's name.
    const Item *named =
        isOp() && !item->name && item->next != end && item->next->doubtful ? item->next : item;
    if (isOp() && named->nameRange().begin == name) {
      matches.push_back({item, llvm::TinyPtrVector<mlir::Operation *>(&op), nullptr});
      item = item->next;
    } else if (matches.size() > first && !matches.back().ops.empty() &&
               matches.back().item->range().contains(name) && written->resultGroups.empty()) {
      matches.back().ops.push_back(&op);
    } else {
      return false;
    }
  }
  absorbUntil(UINT32_MAX);
  return !isOp();
}

bool Binder::matchRegions(const Item &item, mlir::Operation &op,
                          llvm::SmallVectorImpl<mlir::Region *> &regions, Matches &matches) const {
  for (const auto &written : item.regions) {
    auto *found = llvm::find_if(op.getRegions(), [&](mlir::Region &region) {
      const auto *entry = region.empty() ? nullptr : fragment.state.getBlockDef(&region.front());
      return entry && written->range().contains(fragment.offsetOf(entry->definition.loc.Start));
    });
    Item *next = written->first();
    regions.push_back(next && found != op.getRegions().end() ? found : nullptr);
    if (!next)
      continue;
    if (!regions.back())
      return false;
    for (mlir::Block &block : *found) {
      if (next && next->kind == ItemKind::Label) {
        matches.push_back({next, {}, &block});
        next = next->next;
      } else if (!block.isEntryBlock()) {
        return false;
      }
      if (!matchOps(block, next, nullptr, matches))
        return false;
    }
    if (next)
      return false;
  }
  return true;
}

void Binder::claim(Node &node, mlir::Operation &op) {
  mlir::Location location = node.location();
  op.walk([&](mlir::Operation *nested) {
    nested->setLoc(location);
    for (mlir::Region &region : nested->getRegions())
      for (mlir::Block &block : region)
        for (mlir::BlockArgument argument : block.getArguments())
          argument.setLoc(location);
  });
}

void Binder::noteIfUnknown(Node &node) {
  if (mlir::Operation &op = *node.ops.front(); isUnknownOp(op))
    state.noteForeign(node, op.getName().getStringRef().split('.').first);
}

void Binder::mentionInside(Node &node) {
  node.item.walk([&](const Item &item) {
    for (const Ref &ref : item.refs)
      if (&item != &node.item && (ref.isSymbol() || ref.kind == RefKind::Alias))
        state.mention(node, ref.name);
    return true;
  });
}

void Binder::bindArguments(Node &node, mlir::Block &block) {
  const auto *written = fragment.state.getBlockDef(&block);
  for (mlir::BlockArgument argument : block.getArguments()) {
    argument.setLoc(node.location());
    if (!written || argument.getArgNumber() >= written->arguments.size())
      continue;
    llvm::SMLoc start = written->arguments[argument.getArgNumber()].loc.Start;
    Offset offset = start.isValid() ? fragment.offsetOf(start) - node.item.begin() : UINT32_MAX;
    const Ref *ref =
        llvm::partition_point(node.item.refs, [&](const Ref &r) { return r.offset < offset; });
    if (ref == node.item.refs.end() || ref->offset != offset)
      continue;
    std::vector<NamedArgument> &arguments = node.edit().arguments;
    arguments.insert(std::ranges::upper_bound(arguments, ref->name, {}, &NamedArgument::name),
                     {ref, argument});
  }
}

void Binder::bindLabel(Item &label, mlir::Block &block) {
  Node &node = state.attach(label, Node::Parsed);
  node.edit().block = &block;
  bindArguments(node, block);
  bound.push_back(&node);
}

void Binder::bind(ArrayRef<Match> matches, bool mayEnter) {
  for (const Match &match : matches) {
    if (match.block) {
      bindLabel(*match.item, *match.block);
      continue;
    }
    Node &node = state.attach(*match.item, match.ops.empty() ? Node::Absorbed : Node::Parsed);
    node.ops = match.ops;
    bound.push_back(&node);
    if (match.ops.empty()) {
      mentionInside(node);
      continue;
    }
    mlir::Operation &op = *match.ops.front();
    noteIfUnknown(node);

    bool absorbs = &match != &matches.back() && (&match + 1)->ops.empty() && !(&match + 1)->block;
    llvm::SmallVector<mlir::Region *, 1> regions;
    Matches inner;
    if (match.item->regions.empty() || !mayEnter || absorbs || match.ops.size() > 1 ||
        !matchRegions(*match.item, op, regions, inner)) {
      for (mlir::Operation *each : match.ops)
        claim(node, *each);
      mentionInside(node);
      continue;
    }

    node.edit().regions = regions;
    op.setLoc(node.location());
    for (mlir::Region &region : op.getRegions()) {
      bool matched = llvm::is_contained(regions, &region);
      for (mlir::Block &block : region) {
        bindArguments(node, block);
        for (mlir::Operation &nested : llvm::reverse(block)) {
          if (matched && fragment.state.getOpDef(&nested))
            break;
          claim(node, nested);
        }
      }
    }
    bind(inner);
  }
}

void Binder::moveIntoChunk(Item &first) {
  for (mlir::Operation &op : fragment.body()) {
    for (mlir::BlockOperand &successor : op.getBlockOperands()) {
      Node &node = *nodeOf(&op);
      Name name = fragment.nameOf(successor.get());
      if (mlir::Block *block = findBlock(name, node.item)) {
        successor.set(block);
        continue;
      }
      Details &details = node.edit();
      if (!details.missingBlock)
        details.missingBlock = std::make_unique<mlir::Block>();
      successor.set(details.missingBlock.get());
      const Ref *ref = llvm::find_if(node.item.refs, [&](const Ref &r) { return r.name == name; });
      details.parseFindings.push_back(
          {ref == node.item.refs.end() ? Place::of(node.item) : Place::of(node.item, *ref),
           Code::UndefinedBlock, "reference to an undefined block"});
    }
  }
  auto [block, position] = insertionPoint(first);
  for (mlir::Operation &op : llvm::make_early_inc_range(fragment.body())) {
    const Node &node = *nodeOf(&op);
    if (const Item *before = node.item.previous;
        before && before->kind == ItemKind::Label && node.ops.front() == &op)
      std::tie(block, position) = insertionPoint(node.item);
    op.moveBefore(block, position);
  }

  for (Node *node : bound)
    correctLinks(state, *node);
  for (const Use &use : fragment.openUses)
    link(state, use);
}

bool Binder::bindOps(Item &first, Item *end) {
  Matches matches;
  Item *next = &first;
  if (!matchOps(fragment.body(), next, end, matches) || next != end)
    return false;
  bind(matches);
  moveIntoChunk(first);
  return true;
}

void Binder::bindWhole(Item &item) {
  Match match{&item, {}, nullptr};
  for (mlir::Operation &op : fragment.body())
    match.ops.push_back(&op);
  bind(match, /*mayEnter=*/false);
  moveIntoChunk(item);
}

bool Binder::bindShell(Item &item) {
  llvm::SmallVector<std::pair<const char *, mlir::Region *>> holes;
  fragment.body().walk([&](HoleOp hole) {
    holes.emplace_back(fragment.state.getOpDef(hole)->loc.Start.getPointer(),
                       hole->getParentRegion());
  });
  llvm::sort(holes);
  if (std::ssize(holes) !=
      llvm::count_if(item.regions, [](auto &region) { return region->first(); }))
    return false;

  Node &node = state.attach(item, Node::Parsed);
  node.isShell = true;
  bound.push_back(&node);
  for (mlir::Operation &op : fragment.body()) {
    node.ops.push_back(&op);
    claim(node, op);
  }
  noteIfUnknown(node);
  auto *hole = holes.begin();
  for (const auto &region : item.regions) {
    mlir::Region *built =
        node.edit().regions.emplace_back(region->first() ? hole++->second : nullptr);
    if (built && region->first()->kind == ItemKind::Label)
      bindLabel(*region->first(), built->front());
    else if (built)
      bindArguments(node, built->front());
  }
  moveIntoChunk(item);
  return true;
}

} // namespace mlird::engine
