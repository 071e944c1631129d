#include "dialect/docs/Merge.h"

#include "llvm/ADT/StringMap.h"

#include <algorithm>

namespace mlird::docs {

std::vector<Entry> mergeEntries(std::vector<Entry> entries) {
  std::ranges::stable_sort(entries, {}, &Entry::key);
  std::vector<Entry> merged;
  for (Entry &entry : entries) {
    if (merged.empty() || merged.back().key != entry.key) {
      merged.push_back(std::move(entry));
    } else if (entry.key.ends_with('.') || entry.key.starts_with(classKey(""))) {
      merged.back().flags |= entry.flags & IsIncomplete;
      for (Field &info : entry.attributes)
        if (!merged.back().findAttribute(info.name))
          merged.back().attributes.push_back(std::move(info));
    }
  }
  return merged;
}

std::vector<Entry> matchWithRegistered(std::vector<Entry> documented,
                                       std::vector<Entry> registered) {
  constexpr uint32_t fromLibrary = Canonicalizes | Inlines | IsTerminator | DefinesSymbol;
  llvm::StringMap<uint32_t> flags;
  for (const Entry &entry : registered)
    flags[entry.key] = entry.flags;
  for (Entry &entry : documented) {
    if (entry.key.starts_with('~'))
      continue;
    llvm::StringRef dialect = llvm::StringRef(entry.key).ltrim("!#").split('.').first;
    if (auto found = flags.find(entry.has(IsOp) ? entry.key : dialect.str() + ".");
        found == flags.end())
      entry.flags |= Foreign;
    else
      entry.flags = (entry.flags & ~Canonicalizes) | (found->second & fromLibrary);
  }
  std::ranges::move(registered, std::back_inserter(documented));
  return mergeEntries(std::move(documented));
}

} // namespace mlird::docs
