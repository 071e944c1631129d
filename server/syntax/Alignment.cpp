#include "syntax/Alignment.h"

#include "syntax/OpText.h"
#include "syntax/Scopes.h"
#include "text/Diff.h"
#include "llvm/ADT/StringMap.h"

namespace mlird::syntax {
namespace {

/// The ways to tell that two items are the same, the surest first.
enum Likeness : uint8_t { SameComputation, SameShape, SameName, LikenessCount };

struct Entry {
  const Item *item;
  std::array<size_t, LikenessCount> keys;
};

/// What is in a function, or in a chunk. The functions inside it are not entered.
struct Body {
  Body(const Text &text, const Item &owner) {
    llvm::DenseMap<const Ref *, size_t> values;
    for (auto [index, ref] : llvm::enumerate(owner.refs))
      values[&ref] = index;
    owner.walk([&](Item &item) {
      if (&item == &owner)
        return true;
      if (item.symbol() && !item.regions.empty())
        symbols.push_back(&item);
      else if (item.kind == ItemKind::Op || item.kind == ItemKind::Label)
        add(text, item, values);
      return !item.symbol();
    });
  }

  void add(const Text &text, Item &item, llvm::DenseMap<const Ref *, size_t> &values) {
    size_t shape = llvm::hash_value(shapeOf(text, item)), computation = shape;
    for (const Ref &ref : item.refs)
      if (ref.kind == RefKind::Value)
        computation =
            llvm::hash_combine(computation, values.lookup(resolve({&item, &ref}).ref), ref.number);
    for (auto [index, ref] : llvm::enumerate(item.refs))
      values[&ref] = llvm::hash_combine(computation, index);
    entries.push_back(
        {&item, {computation, shape, llvm::hash_combine(item.opName(), item.results().size())}});
  }

  std::vector<Entry> entries;
  Alignment::Items symbols;
};

class Aligner {
public:
  Aligner(Alignment &out, const Text &before, const Text &after)
      : out(out), before(before), after(after) {}

  void alignInside(const Item &old, const Item &now) {
    Body oldBody(before, old), newBody(after, now);
    size_t firstGap = out.gaps.size();
    alignLists(oldBody.entries, newBody.entries, SameComputation);
    pairMoved(oldBody, newBody, firstGap);

    llvm::StringMap<std::vector<const Item *>> waiting;
    for (const Item *item : llvm::reverse(oldBody.symbols))
      waiting[item->symbol()->str()].push_back(item);
    for (const Item *item : newBody.symbols) {
      std::vector<const Item *> &namesakes = waiting[item->symbol()->str()];
      if (namesakes.empty())
        continue;
      pair(*namesakes.back(), *item);
      alignInside(*namesakes.back(), *item);
      namesakes.pop_back();
    }
  }

private:
  void pair(const Item &old, const Item &now) {
    out.counterparts[&old] = &now;
    out.counterparts[&now] = &old;
  }

  void alignLists(ArrayRef<Entry> old, ArrayRef<Entry> now, unsigned likeness) {
    if (likeness == LikenessCount || old.empty() || now.empty()) {
      Alignment::Gap &gap = out.gaps.emplace_back();
      llvm::transform(old, std::back_inserter(gap.before), std::mem_fn(&Entry::item));
      llvm::transform(now, std::back_inserter(gap.after), std::mem_fn(&Entry::item));
      return;
    }
    auto keysOf = [&](ArrayRef<Entry> entries) {
      std::vector<StringRef> keys;
      for (const Entry &entry : entries)
        keys.emplace_back(reinterpret_cast<const char *>(&entry.keys[likeness]), sizeof(size_t));
      return keys;
    };
    Offset from = 0, to = 0;
    auto pairUpTo = [&](size_t end) {
      while (from < end)
        pair(*old[from++].item, *now[to++].item);
    };
    for (const Hunk &hunk : diff(keysOf(old), keysOf(now))) {
      pairUpTo(hunk.before.begin);
      alignLists(old.slice(from, hunk.before.size()), now.slice(to, hunk.after.size()),
                 likeness + 1);
      std::tie(from, to) = std::pair(hunk.before.end, hunk.after.end);
    }
    pairUpTo(old.size());
  }

  /// Such as a constant that was hoisted.
  void pairMoved(const Body &old, const Body &now, size_t firstGap) {
    llvm::DenseMap<size_t, const Item *> left;
    for (const Entry &entry : old.entries)
      if (!out.counterparts.contains(entry.item))
        left.try_emplace(entry.keys[SameComputation], entry.item);
    for (const Entry &entry : now.entries)
      if (const Item *&moved = left[entry.keys[SameComputation]];
          moved && !out.counterparts.contains(entry.item)) {
        out.moved.insert(moved);
        out.moved.insert(entry.item);
        pair(*std::exchange(moved, nullptr), *entry.item);
      }
    for (Alignment::Gap &gap : llvm::drop_begin(out.gaps, firstGap))
      for (Alignment::Items *items : {&gap.before, &gap.after})
        llvm::erase_if(*items, [&](const Item *item) { return out.counterparts.contains(item); });
  }

  Alignment &out;
  const Text &before, &after;
};

} // namespace

std::string shapeOf(const Text &text, const Item &item) {
  std::string shape;
  for (const Token &token : ownTokens(text, item))
    shape += token.is(TokenKind::Value, TokenKind::Block) ? token.text.take_front() : token.text;
  return shape;
}

Alignment::Alignment(const Tree &before, const Tree &after) {
  for (auto [old, now] : llvm::zip(before.chunks(), after.chunks()))
    Aligner(*this, before.text(), after.text()).alignInside(old->root, now->root);
}

} // namespace mlird::syntax
