#include "engine/compiler/Pairing.h"

#include "syntax/Alignment.h"
#include "syntax/Scopes.h"

namespace mlird::engine::compiler {
namespace {

using syntax::Item, syntax::ItemKind, syntax::Ref, syntax::RefKind;

/// The symbol of the function that an op is in; or empty.
StringRef functionOf(const Item &op) {
  const Item *around = op.parent();
  while (around && !around->symbol())
    around = around->parent();
  return around ? around->symbol()->str() : "";
}

/// For each value that an op uses: the op whose result it is, or null.
std::vector<const Item *> producersOf(const Item &op) {
  std::vector<const Item *> producers;
  for (const Ref &use : op.refs)
    if (use.kind == RefKind::Value) {
      syntax::Occurrence definition = syntax::resolve({const_cast<Item *>(&op), &use});
      producers.push_back(definition && definition.ref->kind == RefKind::Result ? definition.item
                                                                                : nullptr);
    }
  return producers;
}

const Item *labelOf(const Item *op) {
  while (op && op->kind != ItemKind::Label)
    op = op->previous;
  return op;
}

class Pairer {
public:
  Pairer(const Version &before, const Version &after) : before(before), after(after) {
    pairBy([](const Version &version, const Item &op) { return keyOf(version, op, op.opName()); });
    // A constant that has been moved has no origin.
    pairBy([](const Version &version, const Item &op) {
      return op.results().empty() || !op.regions.empty() || op.firstRef(RefKind::Value)
                 ? ""
                 : (functionOf(op) + " " + syntax::shapeOf(version.tree.text(), op)).str();
    });
    pairBy([](const Version &version, const Item &op) {
      return op.results().empty() ? keyOf(version, op, op.regions.empty() ? "" : "{") : "";
    });
    pairHeirs(/*needsOrigin=*/true);
    pairBy([](const Version &version, const Item &op) {
      return op.results().empty() ? "" : keyOf(version, op, "");
    });
    pairHeirs(/*needsOrigin=*/false);
    after.tree.walk([&](const Item &item) {
      if (item.kind == ItemKind::Label)
        pairLabel(item);
      return true;
    });
  }

  syntax::Counterparts counterparts;

private:
  static std::string keyOf(const Version &version, const Item &op, StringRef kind) {
    auto origin = version.origins.find(&op);
    return origin == version.origins.end()
               ? ""
               : (llvm::Twine(origin->second) + " " + functionOf(op) + " " + kind).str();
  }

  bool isFree(const Item *item) const { return item && !counterparts.contains(item); }

  void pair(const Item *old, const Item *now) {
    if (isFree(old) && isFree(now)) {
      counterparts[old] = now;
      counterparts[now] = old;
    }
  }

  /// Pairs the free ops that have the same key, unless that is empty. Of several that have become
  /// one, the first counts. Of several that one has become, the last does its work and has its
  /// results.
  void pairBy(llvm::function_ref<std::string(const Version &, const Item &)> key) {
    llvm::StringMap<std::pair<std::vector<const Item *>, std::vector<const Item *>>> groups;
    for (const Item *op : after.ops)
      if (std::string own = isFree(op) ? key(after, *op) : ""; !own.empty())
        groups[own].second.push_back(op);
    for (const Item *op : before.ops)
      if (auto group = isFree(op) && !groups.empty() ? groups.find(key(before, *op)) : groups.end();
          group != groups.end())
        group->second.first.push_back(op);
    for (const auto &group : groups) {
      const auto &[old, now] = group.second;
      for (auto [gone, heir] : llvm::zip(old, ArrayRef(now).take_back(old.size())))
        pair(gone, heir);
    }
  }

  /// A new value that is used where one that has gone was, has replaced it.
  void pairHeirs(bool needsOrigin) {
    if (llvm::none_of(after.ops,
                      [&](const Item *op) { return isFree(op) && !op->results().empty(); }))
      return;
    std::vector<const Item *> users;
    llvm::copy_if(after.ops, std::back_inserter(users),
                  [&](const Item *op) { return !isFree(op); });
    for (const Item *user : users) {
      std::vector<const Item *> old = producersOf(*counterparts[user]), now = producersOf(*user);
      if (old.size() == now.size())
        for (auto [gone, heir] : llvm::zip(old, now))
          if (!needsOrigin || before.origins.lookup(gone) == after.origins.lookup(heir))
            pair(gone, heir);
    }
  }

  /// A block is the one that its first old op was in.
  void pairLabel(const Item &label) {
    const Item *owner = counterparts.lookup(label.parent());
    for (const Item *op = label.next; op && op->kind != ItemKind::Label && isFree(&label);
         op = op->next)
      if (const Item *old = labelOf(counterparts.lookup(op));
          old && old->parent() == owner && !old->previous == !label.previous)
        pair(old, &label);
  }

  const Version &before, &after;
};

/// The new name of each of a region's blocks.
llvm::StringMap<std::string> nameBlocks(const syntax::Region &region,
                                        const syntax::Counterparts &counterparts) {
  llvm::StringMap<std::string> names;
  llvm::StringSet<> taken;
  std::vector<StringRef> unpaired;
  for (const Item *item = region.first(); item; item = item->next) {
    const Ref *own =
        item->kind == ItemKind::Label ? item->firstRef(RefKind::BlockDefinition) : nullptr;
    const Item *model = own ? counterparts.lookup(item) : nullptr;
    if (model && taken.insert(model->refs.front().str()).second)
      names[own->str()] = model->refs.front().str();
    else if (own)
      unpaired.push_back(own->str());
  }
  for (StringRef own : unpaired) {
    std::string name = own.str();
    for (unsigned number = 1; !taken.insert(name).second; ++number)
      name = own.str() + "_" + std::to_string(number);
    names[own] = name;
  }
  return names;
}

} // namespace

syntax::Counterparts pairByOrigins(const Version &before, const Version &after) {
  return Pairer(before, after).counterparts;
}

std::vector<Edit> matchBlockNames(const Version &version,
                                  const syntax::Counterparts &counterparts) {
  std::vector<Edit> edits;
  for (const Item *owner : version.ops)
    for (const auto &region : owner->regions) {
      llvm::StringMap<std::string> names = nameBlocks(*region, counterparts);
      for (const Item *item = region->first(); item && !names.empty(); item = item->next) {
        for (const Ref &ref : item->refs)
          if (auto name = names.find(ref.str()); name != names.end())
            edits.push_back({item->rangeOf(ref), name->second});
        // MLIR's comment on a label lists its predecessors, by their old names.
        if (Offset end = item->range().end; item->kind == ItemKind::Label)
          edits.push_back({{end, version.tree.text().lineAround(end).end}, ""});
      }
    }
  return edits;
}

} // namespace mlird::engine::compiler
