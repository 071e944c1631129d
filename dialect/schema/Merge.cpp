#include "dialect/schema/Merge.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace mlird::schema {
namespace {

void absorb(Dialect &first, Dialect &other) {
  first.isIncomplete |= other.isIncomplete;
  for (Field &each : other.enums)
    if (!findField(first.enums, each.name))
      first.enums.push_back(std::move(each));
}

void absorb(CppClass &first, CppClass &other) {
  for (CppClass::Member &each : other.members)
    if (std::ranges::count(first.members, each.qualifiedName, &CppClass::Member::qualifiedName) ==
        0)
      first.members.push_back(std::move(each));
}

/// Of any other kind, the first record says all.
void absorb(auto &, auto &) {}

} // namespace

Records merge(Records records) {
  records.forEachKind([]<typename Kind>(std::vector<Kind> &list) {
    std::ranges::stable_sort(list, {}, &Kind::name);
    std::vector<Kind> merged;
    for (Kind &record : list) {
      if (merged.empty() || merged.back().name != record.name)
        merged.push_back(std::move(record));
      else
        absorb(merged.back(), record);
    }
    list = std::move(merged);
  });
  return records;
}

Records matchWithRegistered(Records declared, Records registered) {
  constexpr uint32_t fromLibrary = Canonicalizes | Inlines | IsTerminator | DefinesSymbol;
  llvm::StringMap<uint32_t> flags;
  for (const Definition &op : registered.definitions)
    flags[op.name] = op.flags;
  llvm::StringSet<> dialects;
  for (const Dialect &dialect : registered.dialects)
    dialects.insert(dialect.name);

  for (Dialect &dialect : declared.dialects)
    dialect.isForeign = !dialects.contains(dialect.name);
  for (Definition &definition : declared.definitions) {
    llvm::StringRef dialect = llvm::StringRef(definition.name).ltrim("!#").split('.').first;
    if (definition.has(IsOp) ? !flags.contains(definition.name) : !dialects.contains(dialect))
      definition.flags |= Foreign;
    else
      definition.flags =
          (definition.flags & ~Canonicalizes) | (flags.lookup(definition.name) & fromLibrary);
  }
  declared.append(std::move(registered));
  return merge(std::move(declared));
}

} // namespace mlird::schema
