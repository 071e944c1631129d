#include "features/steps/Units.h"

namespace mlird::features {
namespace {

void compare(const Unit *before, const Unit *after, const std::string &path,
             std::map<std::string, int> &growth, Summary &summary) {
  if (!before || !after || before->ownHash != after->ownHash) {
    if (!path.empty())
      summary.functions.push_back(path);
    for (auto [unit, sign] : {std::pair(before, -1), {after, 1}})
      if (unit)
        for (const auto &[op, count] : unit->opCounts)
          growth[op] += sign * count;
  }
  for (auto [old, now] : pairChildren(before, after))
    compare(old, now, pathOf(old ? *old : *now, path), growth, summary);
}

} // namespace

uint64_t Unit::hash() const {
  uint64_t combined = ownHash;
  for (const Ptr &child : children)
    combined = llvm::hash_combine(combined, child->hash());
  return combined;
}

uint32_t Unit::opCount() const {
  uint32_t total = 0;
  for (const auto &[op, count] : opCounts)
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
