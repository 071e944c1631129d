#include "features/fixes/Changes.h"

#include "features/fixes/Fixers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

/// More than any old syntax needs, and less than a large constant.
constexpr size_t maxMatchedBytes = 4096;

/// An edit for each match of the change's pattern in the item's text, up to its first region.
std::vector<Edit> rewrite(const Text &text, const Item &item, const schema::Change &change) {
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

const schema::Change *findChange(const Snapshot &snapshot, const Item &item,
                                 const Problem &problem) {
  if (problem.code == Code::UnknownOp)
    return snapshot.schema().find<schema::Change>(item.opName());
  std::vector<StringRef> names{item.opName()};
  for (const Ref &ref : item.refs)
    if (ref.kind == RefKind::DialectName)
      names.push_back(ref.str());
  for (StringRef name : names)
    if (const schema::Change *changed = snapshot.schema().find<schema::Change>(name);
        changed && !rewrite(snapshot.text(), item, *changed).empty())
      return changed;
  return nullptr;
}

std::string describeChange(const schema::Change &change) {
  if (llvm::is_contained(change.heirs, change.name))
    return "Upstream changed the syntax of '" + change.heirs.front() + "'. " + change.advice;
  return "Upstream replaced it with '" + llvm::join(change.heirs, "' or '") + "'." +
         (change.advice.empty() ? "" : " " + change.advice);
}

Task<Fixes> fixChangedSyntax(const Flaw &flaw) {
  const schema::Change *changed = findChange(flaw.snapshot, *flaw.item, flaw.problem);
  if (!changed)
    co_return {};
  const schema::Change &change = *changed;
  Fix fix{llvm::is_contained(change.heirs, change.name)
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
