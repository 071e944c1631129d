#include "features/steps/History.h"

#include "engine/api/Vocabulary.h"
#include "features/preview/Scope.h"
#include "syntax/Alignment.h"
#include "syntax/OpText.h"
#include "syntax/Scopes.h"

namespace mlird::features {
namespace {

using Items = syntax::Alignment::Items;

constexpr size_t maxNamedOps = 8;

struct Parsed {
  Parsed(const schema::Index &schema, const Version &version)
      : version(version), tree(version.text, engine::vocabularyOf(schema)) {}

  uint32_t lineOf(const Item &item) const { return tree.text().lineOf(item.begin()); }
  std::optional<uint32_t> originOf(const Item &item) const {
    auto found = version.origins.find(lineOf(item));
    return found == version.origins.end() ? std::nullopt : std::optional(found->second);
  }

  const Version &version;
  syntax::Tree tree;
};

std::vector<std::string> namesOf(const Items &ops) {
  std::vector<std::string> names;
  for (const Item *op : ops)
    if (names.size() < maxNamedOps && !llvm::is_contained(names, op->opName()))
      names.push_back(op->opName().str());
  return names;
}

/// The definition of each value that an op's own text uses; an empty one where there is none.
std::vector<Occurrence> operandsOf(const Item &op) {
  std::vector<Occurrence> definitions;
  for (const Ref &ref : op.refs)
    if (ref.kind == RefKind::Value)
      definitions.push_back(syntax::resolve({const_cast<Item *>(&op), &ref}));
  return definitions;
}

/// Among the values that its item names.
size_t positionOf(Occurrence value) {
  return std::count_if(std::as_const(value.item->refs).begin(), value.ref,
                       std::mem_fn(&Ref::isValue));
}

const Item *labelAbove(const Item &op) {
  const Item *item = &op;
  while (item && item->kind != ItemKind::Label)
    item = item->previous;
  return item;
}

/// What an op of one version is in the next one, or in the one before.
struct Link {
  Link(const Parsed &from, const Parsed &to, const Item &op) {
    syntax::Alignment alignment(from.tree, to.tree);
    same = alignment.counterparts.lookup(&op);
    std::optional<uint32_t> origin = from.originOf(op);
    if (!origin)
      linkByPlace(alignment, op);
    else if (const Item *function = alignment.counterparts.lookup(&functionAround(op)))
      linkByOrigin(from, to, op, *function, alignment);
    if (same && same->opName() != op.opName())
      others = {main = std::exchange(same, nullptr)};
    if (!same)
      return;
    if (syntax::shapeOf(from.tree.text(), op) != syntax::shapeOf(to.tree.text(), *same) ||
        !hasSameOperands(op, alignment, /*keepsNames=*/origin.has_value()))
      change = History::Event::Changed;
    else if (hasMoved(op, alignment))
      change = History::Event::Moved;
  }

  bool hasSameOperands(const Item &op, const syntax::Alignment &alignment, bool keepsNames) const {
    std::vector<Occurrence> old = operandsOf(op), now = operandsOf(*same);
    return std::ranges::equal(old, now, [&](Occurrence first, Occurrence second) {
      if (!first || !second || first.item == &op)
        return true;
      if (keepsNames && first.ref->str() == second.ref->str())
        return true;
      return alignment.counterparts.lookup(first.item) == second.item &&
             positionOf(first) == positionOf(second);
    });
  }

  /// Into another region or block, or past other ops of its own.
  bool hasMoved(const Item &op, const syntax::Alignment &alignment) const {
    auto isOther = [&](const Item *old, const Item *now) {
      const Item *expected = alignment.counterparts.lookup(old);
      // An owner that was lowered to another op has no counterpart, and may hold the op still.
      return expected ? expected != now : old && now && alignment.counterparts.contains(now);
    };
    if (isOther(op.parent(), same->parent()) || isOther(labelAbove(op), labelAbove(*same)))
      return true;
    if (!alignment.moved.contains(&op))
      return false;
    for (const Item *other = op.region()->first(); other; other = other->next)
      if (const Item *now = alignment.counterparts.lookup(other);
          now && now->region() == same->region() &&
          (other->begin() < op.begin()) != (now->begin() < same->begin()))
        return true;
    return false;
  }

  void linkByPlace(const syntax::Alignment &alignment, const Item &op) {
    for (const syntax::Alignment::Gap &gap : alignment.gaps) {
      auto found = llvm::find(gap.before, &op);
      if (found == gap.before.end())
        continue;
      others = gap.after;
      if (gap.before.size() == gap.after.size())
        others = {gap.after[found - gap.before.begin()]};
      llvm::erase_if(others, [](const Item *item) { return item->kind != ItemKind::Op; });
      if (!others.empty() && (others.size() == 1 || gap.before.size() == 1))
        main = others.back();
    }
  }

  /// In a preview, an op keeps its source line, and its name goes to the op that replaces it.
  void linkByOrigin(const Parsed &from, const Parsed &to, const Item &op, const Item &function,
                    const syntax::Alignment &alignment) {
    if (same && to.originOf(*same) != from.originOf(op))
      same = nullptr;
    function.walk([&](const Item &item) {
      const Item *paired = alignment.counterparts.lookup(&item);
      if (item.kind != ItemKind::Op || &item == &function)
        return true;
      if (!op.results().empty() && !item.results().empty() &&
          item.results().front().str() == op.results().front().str() &&
          (!main || to.originOf(item) == from.originOf(op)))
        main = &item;
      if (to.originOf(item) == from.originOf(op) &&
          (!paired || from.originOf(*paired) != from.originOf(op)))
        others.push_back(&item);
      return true;
    });
    if (main && main->opName() == op.opName())
      same = main;
    else if (main)
      same = nullptr;
    if (main)
      others = {main};
    else if (!others.empty())
      main = others.front();
  }

  /// The same op, if it is there.
  const Item *same = nullptr;
  std::optional<History::Event::Kind> change;
  /// Else those that stand for it, and the one of them to follow, if that is clear.
  Items others;
  const Item *main = nullptr;
};

class Tracer {
public:
  Tracer(const schema::Index &schema, ArrayRef<Version> versions, History &history)
      : schema(schema), versions(versions), history(history) {}

  void goBack(std::shared_ptr<Parsed> now, const Item *op, size_t version) {
    while (op && version-- > 0) {
      auto earlier = std::make_shared<Parsed>(schema, versions[version]);
      Link link(*now, *earlier, *op);
      if (!link.same || link.change)
        history.events.insert(history.events.begin(), {link.change.value_or(History::Event::Made),
                                                       {version, true, now->lineOf(*op)},
                                                       namesOf(link.same ? Items() : link.others)});
      op = link.same;
      now = earlier;
    }
  }

  void goOn(std::shared_ptr<Parsed> now, const Item *op, size_t version) {
    for (; op && version + 1 < versions.size(); ++version) {
      auto later = std::make_shared<Parsed>(schema, versions[version + 1]);
      Link link(*now, *later, *op);
      if (link.change)
        history.events.push_back({*link.change, {version, true, later->lineOf(*link.same)}});
      else if (!link.same && link.others.empty())
        history.events.push_back({History::Event::Removed, {version, false, now->lineOf(*op)}});
      else if (!link.same)
        history.events.push_back(
            {History::Event::Replaced,
             {version, true, later->lineOf(link.main ? *link.main : *link.others.front())},
             namesOf(link.others)});
      op = link.same ? link.same : link.main;
      now = later;
    }
  }

private:
  const schema::Index &schema;
  ArrayRef<Version> versions;
  History &history;
};

} // namespace

std::optional<History> historyOf(const schema::Index &schema, ArrayRef<Version> versions,
                                 StepPlace place) {
  size_t version = place.step + place.after;
  if (version >= versions.size())
    return std::nullopt;
  auto parsed = std::make_shared<Parsed>(schema, versions[version]);
  const Text &text = parsed->tree.text();
  Offset start = text.lineRange(place.line).begin;
  const Item *op = parsed->tree.itemAt(start + text.indentAt(start).size());
  if (!op || op->kind != ItemKind::Op)
    return std::nullopt;
  History history{op->opName().str()};
  Tracer tracer(schema, versions, history);
  tracer.goBack(parsed, op, version);
  tracer.goOn(parsed, op, version);
  return history;
}

} // namespace mlird::features
