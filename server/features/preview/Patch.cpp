#include "features/preview/Patch.h"

#include "engine/api/Vocabulary.h"
#include "features/preview/Comments.h"
#include "text/Diff.h"
#include "llvm/ADT/DenseSet.h"

namespace mlird::features {
namespace {

using Items = std::vector<const Item *>;

/// One side of a preview.
struct Print {
  Print(const Snapshot &snapshot, const engine::Printed &printed)
      : tree(printed.text, engine::vocabularyOf(snapshot.schema())) {
    // Both are in the order of the text, and a line can hold several ops.
    ArrayRef<engine::Origin> rest = printed.origins;
    tree.walk([&](const Item &item) {
      uint32_t line = tree.text().lineOf(item.begin());
      rest = rest.drop_while([&](const engine::Origin &origin) { return origin.line < line; });
      if (item.kind == ItemKind::Op && !rest.empty() && rest.front().line == line)
        origins[&item] = rest.consume_front().offset;
      return true;
    });
  }
  const Item *root() const { return tree.chunks().front()->region().first(); }

  std::optional<Offset> originOf(const Item &item) const {
    auto found = origins.find(&item);
    return found == origins.end() ? std::nullopt : std::optional(found->second);
  }

  /// An item's own text, with or without the names of the values that it uses.
  std::string keyOf(const Item &item, bool withUses = true) const {
    std::string key;
    for (Range own : item.ownRanges())
      for (const Token &token : syntax::tokenize(tree.text(), own))
        key += (withUses || !token.is(TokenKind::Value) || token.begin < item.nameRange().begin
                    ? token.text.str()
                    : "%") +
               " ";
    return key;
  }

  syntax::Tree tree;
  llvm::DenseMap<const Item *, Offset> origins;
};

Items itemsOf(const syntax::Region &region) {
  Items items;
  for (const Item *item = region.first(); item; item = item->next)
    items.push_back(item);
  return items;
}

class Patcher {
public:
  Patcher(const Snapshot &snapshot, const Preview &preview)
      : snapshot(snapshot), text(snapshot.text()), before(snapshot, preview.before),
        after(snapshot, preview.after) {
    for (const engine::Origin &origin : preview.before.origins)
      opNames.insert(origin.offset);
  }

  /// The first round finds out which ops go and which come, so that comments can move with them.
  void patchRoot(const Item &source) {
    patchItem(source, *before.root(), *after.root());
    assignComments(source);
    edits.clear();
    patchItem(source, *before.root(), *after.root());
    for (Edit &edit : edits)
      keepComments(text, edit, moved);
  }

  std::vector<Edit> edits;

private:
  /// The comments of an op that goes are given to the new op that has its name or, failing that, is
  /// the same op in another place.
  void assignComments(const Item &root) {
    root.walk([&](const Item &old) {
      auto hasName = [&](const Item *item) {
        return !old.results().empty() && !item->results().empty() &&
               old.results().front().str() == item->results().front().str();
      };
      auto isSame = [&](const Item *item) {
        return after.originOf(*item) == old.nameRange().begin && item->opName() == old.opName();
      };
      bool goes = llvm::any_of(removed, [&](Range range) { return range.covers(old.range()); });
      auto heir = goes ? llvm::find_if(inserted, hasName) : inserted.end();
      if (goes && heir == inserted.end())
        heir = llvm::find_if(inserted, isSame);
      if (heir != inserted.end() && !comments.contains(*heir)) {
        const Comments &own = comments[*heir] = Comments(text, extentOf(old));
        llvm::append_range(moved, own.above);
        moved.push_back(own.trailing);
      }
      return true;
    });
  }

  bool isMoved(Range range) const { return !range.empty() && llvm::is_contained(moved, range); }

  const Item *sourceOf(const Item &printed, const syntax::Region &region) const {
    if (printed.kind == ItemKind::Label) {
      const Item *label =
          syntax::findIn(region, snapshot.tree().names().find(printed.refs.front().str())).item;
      return label || printed.previous || region.first()->kind != ItemKind::Label ? label
                                                                                  : region.first();
    }
    std::optional<Offset> origin = before.originOf(printed);
    const Item *item = origin ? region.itemBefore(*origin) : nullptr;
    return item && item->nameRange().begin == origin ? item : nullptr;
  }

  /// An op's items: the syntax tree can take a later line of it for another op.
  Items piecesOf(const Item &source) const {
    Items pieces{&source};
    for (const Item *next = source.next; next && next->kind == ItemKind::Op && next->doubtful &&
                                         !opNames.contains(next->nameRange().begin);
         next = next->next)
      pieces.push_back(next);
    return pieces;
  }

  Range extentOf(const Item &source) const {
    return {source.begin(), piecesOf(source).back()->range().end};
  }

  /// An item of the result, to stand where a line already has `indent`.
  std::string print(const Item &item, Range range, StringRef indent) const {
    std::string written = after.tree.text().slice(range), out;
    for (StringRef line : splitLines(written)) {
      if (!out.empty())
        line.consume_front(after.tree.text().indentAt(item.begin()));
      out +=
          line.ends_with("\n") ? (line.drop_back() + text.lineBreak() + indent).str() : line.str();
    }
    return out;
  }

  /// Where only the names of operands differ, the rest of the op stays as the user wrote it.
  bool renameUses(const Item &source, const Item &old, const Item &now) {
    llvm::StringMap<StringRef> renamed;
    for (auto [from, to] : llvm::zip(old.refs, now.refs))
      if (from.isValue() && (from.number != to.number ||
                             renamed.try_emplace(from.str(), to.str()).first->second != to.str()))
        return false;
    for (const Item *piece : piecesOf(source))
      for (const Ref &ref : piece->refs)
        if (StringRef name = renamed.lookup(ref.str()); !name.empty() && name != ref.str())
          edits.push_back({piece->rangeOf(ref), name.str()});
    return true;
  }

  void patchItem(const Item &source, const Item &old, const Item &now) {
    size_t start = edits.size();
    StringRef indent = text.indentAt(source.begin());
    bool sameShape =
        old.regions.size() == now.regions.size() && old.regions.size() == source.regions.size();
    bool sameText = before.keyOf(old) == after.keyOf(now);
    if (sameText && before.tree.text().slice(old.range()) == after.tree.text().slice(now.range()))
      return;
    if (sameShape) {
      if (!sameText &&
          (before.keyOf(old, false) != after.keyOf(now, false) || !renameUses(source, old, now))) {
        for (auto [from, to] : llvm::zip(source.ownRanges(), now.ownRanges()))
          edits.push_back({from, print(now, to, indent)});
        edits.back().range.end = extentOf(source).end;
      }
      bool patched = true;
      for (auto [written, from, to] : llvm::zip(source.regions, old.regions, now.regions))
        patched = patched && patchRegion(*written, itemsOf(*from), itemsOf(*to));
      if (patched)
        return;
    }
    edits.resize(start);
    edits.push_back({extentOf(source), print(now, now.range(), indent)});
  }

  void remove(const Item &item) {
    Range range = removed.emplace_back(extentOf(item));
    Comments own(text, range);
    if (isMoved(own.trailing))
      range.end = own.trailing.end;
    if (!own.above.empty() && isMoved(own.above.front()))
      edits.push_back({{own.above.front().begin, text.lineAround(range.begin).begin}, ""});
    Range lines = text.lineAround(range.begin).joinedWith(text.lineAround(range.end));
    StringRef rest = text.view({range.end, lines.end});
    if (item.indent != Token::midLine && rest.trim().empty())
      range = {lines.begin, text.lineRange(text.lineOf(range.end) + 1).begin};
    else
      range.end += rest.size() - rest.ltrim().size();
    edits.push_back({range, ""});
  }

  std::string indentFor(const Item &item, const syntax::Region &region) const {
    const Item *model = region.first();
    while (model && (model->kind != ItemKind::Op || model->indent == Token::midLine))
      model = model->next;
    std::string outer = text.indentAt(region.owner->begin()).str();
    return item.kind == ItemKind::Label ? outer
           : model                      ? text.indentAt(model->begin()).str()
                                        : outer + "  ";
  }

  /// Puts new items where `replaced` was, or else on the lines after `previous`, or first.
  void insert(ArrayRef<const Item *> items, const syntax::Region &region, const Item *replaced,
              const Item *previous) {
    if (!previous && region.first() && region.first()->kind == ItemKind::Label && !items.empty() &&
        items.front()->kind != ItemKind::Label)
      previous = region.first();
    if (previous)
      previous = piecesOf(*previous).back();
    Offset place = previous ? previous->range().end : region.inside().begin;
    Offset following = previous && previous->next    ? previous->next->begin()
                       : !previous && region.first() ? region.first()->begin()
                                                     : region.inside().end;
    if (text.lineAround(place).end < following)
      place = text.lineAround(place).end;
    if (replaced && replaced->indent != Token::midLine) {
      std::vector<Range> above = Comments(text, replaced->range()).above;
      Offset top =
          !above.empty() && isMoved(above.front()) ? above.front().begin : replaced->begin();
      place = text.lineRange(text.lineOf(top) - 1).end;
    }
    std::string added;
    bool endsInComment = false;
    for (const Item *item : items) {
      std::string indent = indentFor(*item, region), lineStart = text.lineBreak().str() + indent;
      Comments own = comments.lookup(item);
      for (Range line : own.above)
        added += lineStart + text.view(line).ltrim().str();
      added += lineStart + print(*item, item->range(), indent) + text.slice(own.trailing);
      endsInComment = !own.trailing.empty();
      inserted.push_back(item);
    }
    if (place == following)
      added += endsInComment ? text.lineBreak() : " ";
    if (!items.empty())
      edits.push_back({{place, place}, added});
  }

  bool patchRegion(const syntax::Region &region, Items old, Items now) {
    // MLIR prints some terminators that the text may leave out.
    if (region.first() && !old.empty() && !now.empty() && !sourceOf(*old.back(), region) &&
        before.tree.text().slice(old.back()->range()) ==
            after.tree.text().slice(now.back()->range())) {
      old.pop_back();
      now.pop_back();
    }
    Items sources;
    for (const Item *item : old)
      if (!region.first() || !sources.emplace_back(sourceOf(*item, region)))
        return false;
    // An op that comes from the same place, and is still the same kind of op, is the same op.
    auto identities = [](const Print &print, const Items &items) {
      std::vector<std::string> keys;
      for (const Item *item : items)
        keys.push_back(item->kind == ItemKind::Label
                           ? item->refs.front().str().str()
                           : item->opName().str() + " " +
                                 std::to_string(print.originOf(*item).value_or(0)));
      return keys;
    };
    std::vector<std::string> oldKeys = identities(before, old), newKeys = identities(after, now);
    std::vector<Hunk> hunks = diff(std::vector<StringRef>(oldKeys.begin(), oldKeys.end()),
                                   std::vector<StringRef>(newKeys.begin(), newKeys.end()));
    hunks.push_back(
        {{Offset(old.size()), Offset(old.size())}, {Offset(now.size()), Offset(now.size())}});

    Offset from = 0, to = 0;
    for (const Hunk &hunk : hunks) {
      for (; from < hunk.before.begin; ++from, ++to)
        patchItem(*sources[from], *old[from], *now[to]);
      insert(ArrayRef(now).slice(to, hunk.after.size()), region,
             hunk.before.empty() ? nullptr : sources[from],
             from == 0 ? nullptr : sources[from - 1]);
      for (; from < hunk.before.end; ++from)
        remove(*sources[from]);
      to = hunk.after.end;
    }
    return true;
  }

  const Snapshot &snapshot;
  const Text &text;
  Print before, after;
  /// Where the name of each op that MLIR parsed stands in the text.
  llvm::DenseSet<Offset> opNames;
  /// The ops of the text that go, and those of the result that come.
  std::vector<Range> removed;
  Items inserted;
  /// The comments that new ops get, and the places that those are taken from.
  llvm::DenseMap<const Item *, Comments> comments;
  std::vector<Range> moved;
};

} // namespace

std::optional<std::vector<Edit>> patch(const Snapshot &snapshot, const Item &op,
                                       const Preview &preview) {
  Patcher patcher(snapshot, preview);
  patcher.patchRoot(op);
  std::ranges::stable_sort(patcher.edits, {}, &Edit::range);
  auto overlap = [](const Edit &first, const Edit &second) {
    return first.range.end > second.range.begin;
  };
  return std::ranges::adjacent_find(patcher.edits, overlap) == patcher.edits.end()
             ? std::optional(std::move(patcher.edits))
             : std::nullopt;
}

} // namespace mlird::features
