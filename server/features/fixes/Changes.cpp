#include "features/fixes/Changes.h"

#include "features/fixes/Fixers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

/// More than any old syntax needs, and less than a large constant.
constexpr size_t maxMatchedBytes = 4096;

StringRef oldNameOf(const docs::Entry &changed) {
  return StringRef(changed.key).drop_front(docs::changeKey("").size());
}

/// An edit for each match of the change's pattern in the item's text, up to its first region.
std::vector<Edit> rewrite(const Text &text, const Item &item, const docs::Change &change) {
  std::vector<Edit> edits;
  if (change.pattern.empty())
    return edits;
  Range header = item.ownRanges().front();
  std::string written =
      text.slice({header.begin, std::min<Offset>(header.end, header.begin + maxMatchedBytes)});
  llvm::Regex pattern(change.pattern);
  llvm::SmallVector<StringRef> parts;
  for (StringRef rest = written; pattern.match(rest, &parts);
       rest = rest.drop_front(parts[0].end() - rest.begin())) {
    Offset begin = header.begin + (parts[0].begin() - written.data());
    edits.push_back({{begin, static_cast<Offset>(begin + parts[0].size())},
                     pattern.sub(change.replacement, parts[0])});
  }
  return edits;
}

} // namespace

const docs::Entry *findChange(const Snapshot &snapshot, const Item &item, const Problem &problem) {
  if (problem.code == Code::UnknownOp)
    return snapshot.docs().find(docs::changeKey(item.opName()));
  std::vector<StringRef> names{item.opName()};
  for (const Ref &ref : item.refs)
    if (ref.kind == RefKind::DialectName)
      names.push_back(ref.str());
  for (StringRef name : names)
    if (const docs::Entry *changed = snapshot.docs().find(docs::changeKey(name));
        changed && !rewrite(snapshot.text(), item, changed->change).empty())
      return changed;
  return nullptr;
}

std::string describeChange(const docs::Entry &changed) {
  const docs::Change &change = changed.change;
  if (llvm::is_contained(change.heirs, oldNameOf(changed)))
    return "Upstream changed the syntax of '" + change.heirs.front() + "'. " + change.advice;
  return "Upstream replaced it with '" + llvm::join(change.heirs, "' or '") + "'." +
         (change.advice.empty() ? "" : " " + change.advice);
}

Task<Fixes> fixChangedSyntax(const Flaw &flaw) {
  const docs::Entry *changed = findChange(flaw.snapshot, *flaw.item, flaw.problem);
  if (!changed)
    co_return {};
  const docs::Change &change = changed->change;
  Fix fix{llvm::is_contained(change.heirs, oldNameOf(*changed))
              ? "Update the syntax of '" + change.heirs.front() + "'"
              : "Change to '" + change.heirs.front() + "'",
          rewrite(flaw.snapshot.text(), *flaw.item, change)};
  if (change.pattern.empty() && change.advice.empty()) {
    Range name = flaw.item->nameRange();
    Offset quote = flaw.item->generic;
    fix.edits.push_back({{name.begin + quote, name.end - quote}, change.heirs.front()});
  }
  co_return Fixes{fix};
}

} // namespace mlird::features
