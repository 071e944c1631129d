#include "features/steps/Units.h"

#include "syntax/OpText.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace mlird::features {
namespace {

bool isUnit(const Item &item) { return item.symbol() || item.opName() == "builtin.module"; }

/// With the values numbered in order. In generic form, MLIR numbers them across a whole module.
std::string renumbered(StringRef rest) {
  llvm::StringMap<size_t> numbers;
  std::string out;
  for (size_t at; (at = rest.find('%')) != StringRef::npos;) {
    StringRef name = rest.drop_front(at + 1).take_while(
        [](char c) { return llvm::isAlnum(c) || StringRef("$._-").contains(c); });
    out += rest.take_front(at + 1);
    out += std::to_string(numbers.try_emplace(name, numbers.size()).first->second);
    rest = rest.drop_front(at + 1 + name.size());
  }
  return out + rest.str();
}

void compare(const Unit *before, const Unit *after, const std::string &path,
             std::map<std::string, int> &growth, Summary &summary) {
  if (!before || !after || before->ownHash != after->ownHash) {
    if (!path.empty())
      summary.functions.push_back(path);
    for (auto [unit, sign] : {std::pair(before, -1), {after, 1}})
      if (unit)
        for (auto [op, count] : unit->opCounts)
          growth[op.str()] += sign * count;
  }
  for (auto [old, now] : pairChildren(before, after))
    compare(old, now, pathOf(old ? *old : *now, path), growth, summary);
}

} // namespace

Unit::Ptr Unit::read(const Text &text, const Aliases &aliases, const Item &op) {
  auto unit = std::make_shared<Unit>();
  unit->name = op.symbol() ? op.symbol()->str() : op.opName();
  unit->range = op.range();
  llvm::SmallMapVector<StringRef, int, 16> counts;
  std::string own;
  Offset done = unit->range.begin;
  op.walk([&](const Item &item) {
    if (item.parent() != &op || !isUnit(item)) {
      if (item.kind == ItemKind::Op && !item.doubtful)
        ++counts[item.opName()];
      return true;
    }
    own += aliases.expand({std::exchange(done, item.range().end), item.begin()});
    unit->slots.push_back(item.range());
    unit->children.push_back(read(text, aliases, item));
    return false;
  });
  own = syntax::withoutSpaces(renumbered(own + aliases.expand({done, unit->range.end})));
  // A module has its prefix only inside other ops.
  unit->ownHash = llvm::xxh3_64bits(StringRef(own).substr(own.starts_with("builtin.") ? 8 : 0));
  unit->opCounts.assign(counts.begin(), counts.end());
  return unit;
}

uint64_t Unit::hash() const {
  uint64_t combined = ownHash;
  for (const Ptr &child : children)
    combined = llvm::hash_combine(combined, child->hash());
  return combined;
}

uint32_t Unit::opCount() const {
  uint32_t total = 0;
  for (auto [op, count] : opCounts)
    total += count;
  for (const Ptr &child : children)
    total += child->opCount();
  return total;
}

Summary summarize(const Unit &before, const Unit &after, const std::string &path) {
  Summary summary;
  std::map<std::string, int> growth;
  compare(&before, &after, path, growth, summary);
  for (const auto &[op, count] : growth)
    if (count != 0)
      (count > 0 ? summary.added : summary.removed)[op] = std::abs(count);
  return summary;
}

Unit::Ptr unitOfAll(const syntax::Tree &tree) {
  auto all = std::make_shared<Unit>();
  for (const auto &chunk : tree.chunks()) {
    Aliases aliases(tree.text(), *chunk);
    for (const Item *item = chunk->region().first(); item; item = item->next)
      if (item->kind == ItemKind::Op)
        all->children.push_back(Unit::read(tree.text(), aliases, *item));
  }
  return all;
}

std::string pathOf(const Unit &unit, const std::string &outer) {
  return !unit.name.starts_with('@') ? outer : outer.empty() ? unit.name : outer + "::" + unit.name;
}

std::vector<std::pair<const Unit *, const Unit *>> pairChildren(const Unit *before,
                                                                const Unit *after) {
  std::vector<std::pair<const Unit *, const Unit *>> pairs;
  llvm::StringMap<llvm::SmallVector<size_t, 1>> unpaired;
  for (const Unit::Ptr &child : before ? ArrayRef(before->children) : ArrayRef<Unit::Ptr>()) {
    unpaired[child->name].insert(unpaired[child->name].begin(), pairs.size());
    pairs.emplace_back(child.get(), nullptr);
  }
  for (const Unit::Ptr &child : after ? ArrayRef(after->children) : ArrayRef<Unit::Ptr>()) {
    if (auto &namesakes = unpaired[child->name]; namesakes.empty())
      pairs.emplace_back(nullptr, child.get());
    else
      pairs[namesakes.pop_back_val()].second = child.get();
  }
  return pairs;
}

} // namespace mlird::features
