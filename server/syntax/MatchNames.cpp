#include "syntax/MatchNames.h"

#include "syntax/Alignment.h"
#include "syntax/Scopes.h"
#include "llvm/ADT/ScopedHashTable.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::syntax {
namespace {

using Refs = llvm::SmallVector<const Ref *, 2>;

/// The results of an item, or else the arguments that it declares.
Refs definitionsIn(const Item &item, bool results) {
  Refs found;
  for (const Ref &ref : item.refs)
    if (Occurrence written{const_cast<Item *>(&item), &ref};
        ref.isValue() && (ref.kind == RefKind::Result) == results && resolve(written) == written)
      found.push_back(&ref);
  return found;
}

/// The names of the values in a function, or in a chunk outside its functions.
llvm::StringSet<> namesIn(const Item *owner) {
  llvm::StringSet<> names;
  if (owner)
    owner->walk([&](const Item &item) {
      if (&item != owner && item.symbol())
        return false;
      for (const Ref &ref : item.refs)
        if (ref.isValue())
          names.insert(ref.str());
      return true;
    });
  return names;
}

using Choices = llvm::DenseMap<const Ref *, StringRef>;

/// Names the values of one function.
class Namer {
public:
  Namer(const Alignment &alignment, const Item &owner, const Item *model, Choices &chosen,
        llvm::StringSet<> &storage)
      : alignment(alignment), chosen(chosen), storage(storage), ownNames(namesIn(&owner)),
        modelNames(namesIn(model)) {
    nameRegions(owner);
  }

private:
  StringRef freshFor(StringRef name) {
    std::string stem =
        llvm::isDigit(name.back()) && llvm::isDigit(name[1]) ? "%" : name.str() + "_";
    unsigned &next = nextNumbers[stem];
    std::string fresh;
    do
      fresh = stem + std::to_string(next++);
    while (ownNames.contains(fresh) || modelNames.contains(fresh));
    return storage.insert(fresh).first->getKey();
  }

  void name(const Item &item, bool results) {
    Refs own = definitionsIn(item, results);
    const Item *counterpart = alignment.counterparts.lookup(&item);
    Refs models = counterpart ? definitionsIn(*counterpart, results) : Refs();
    for (auto [index, ref] : llvm::enumerate(own)) {
      bool isMatched = models.size() == own.size();
      StringRef wanted = (isMatched ? models[index] : ref)->str();
      if (visible.count(wanted) || (!isMatched && modelNames.contains(wanted)))
        wanted = freshFor(wanted);
      visible.insert(chosen[ref] = wanted, true);
    }
  }

  void nameRegions(const Item &owner) {
    llvm::ScopedHashTableScope<StringRef, bool> header(visible);
    name(owner, /*results=*/false);
    for (const auto &region : owner.regions) {
      llvm::ScopedHashTableScope<StringRef, bool> inside(visible);
      for (const Item *item = region->first(); item; item = item->next) {
        if (item->symbol())
          Namer(alignment, *item, alignment.counterparts.lookup(item), chosen, storage);
        else if (item->kind == ItemKind::Label)
          name(*item, /*results=*/false);
        else
          nameRegions(*item);
        name(*item, /*results=*/true);
      }
    }
  }

  const Alignment &alignment;
  Choices &chosen;
  llvm::StringSet<> &storage;
  llvm::StringSet<> ownNames, modelNames;
  llvm::StringMap<unsigned> nextNumbers;
  llvm::ScopedHashTable<StringRef, bool> visible;
};

} // namespace

std::string matchNames(const Tree &renamed, const Tree &model) {
  Alignment alignment(model, renamed);
  Choices chosen;
  llvm::StringSet<> storage;
  for (auto [own, other] : llvm::zip(renamed.chunks(), model.chunks()))
    Namer(alignment, own->root, &other->root, chosen, storage);
  std::vector<Edit> edits;
  renamed.walk([&](Item &item) {
    for (const Ref &ref : item.refs)
      if (StringRef name = ref.isValue() ? chosen.lookup(resolve({&item, &ref}).ref) : "";
          !name.empty() && name != ref.str())
        edits.push_back({item.rangeOf(ref), name.str()});
    return true;
  });
  return applyEdits(renamed.text().str(), std::move(edits));
}

} // namespace mlird::syntax
