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

unsigned countOf(const Ref *ref) {
  return ref->kind == RefKind::Result ? std::max(ref->number, 1U) : 1;
}

/// How a use spells each value of some definitions, such as `%a`, `%b#0` and `%b#1`.
std::vector<std::string> spellingsOf(const Refs &definitions) {
  std::vector<std::string> spellings;
  for (const Ref *ref : definitions)
    for (unsigned index = 0; index < countOf(ref); ++index)
      spellings.push_back(ref->str().str() + (countOf(ref) > 1 ? "#" + std::to_string(index) : ""));
  return spellings;
}

struct Choices {
  llvm::DenseMap<const Ref *, StringRef> names;
  /// The results that the model groups otherwise, as `%a, %b` for `%0:2`: its own, by the op.
  llvm::DenseMap<const Item *, Refs> regrouped;
};

/// With the `#1` of a use, or the `:2` of a result.
Range withNumber(const Text &text, const Item &item, const Ref &ref) {
  Range range = item.rangeOf(ref);
  if (StringRef rest = text.pageFrom(range.end);
      rest.consume_front(ref.kind == RefKind::Result ? ":" : "#"))
    range.end += 1 + rest.take_while(llvm::isDigit).size();
  return range;
}

std::string resultListOf(const Refs &results) {
  return llvm::join(llvm::map_range(results,
                                    [](const Ref *ref) {
                                      return ref->str().str() +
                                             (countOf(ref) > 1 ? ":" + std::to_string(countOf(ref))
                                                               : "");
                                    }),
                    ", ");
}

/// Names the values of one function.
class Namer {
public:
  Namer(const Counterparts &counterparts, const Item &owner, const Item *model, Choices &chosen,
        llvm::StringSet<> &storage)
      : counterparts(counterparts), chosen(chosen), storage(storage), ownNames(namesIn(&owner)),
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
    const Item *counterpart = counterparts.lookup(&item);
    Refs models = counterpart ? definitionsIn(*counterpart, results) : Refs();
    bool isMatched = std::ranges::equal(own, models, {}, countOf, countOf);
    if (!isMatched && spellingsOf(own).size() == spellingsOf(models).size() &&
        llvm::none_of(models, [&](const Ref *ref) { return visible.count(ref->str()); })) {
      for (const Ref *ref : chosen.regrouped[&item] = models)
        visible.insert(ref->str(), true);
      return;
    }
    for (auto [index, ref] : llvm::enumerate(own)) {
      StringRef wanted = (isMatched ? models[index] : ref)->str();
      if (visible.count(wanted) || (!isMatched && modelNames.contains(wanted)))
        wanted = freshFor(wanted);
      visible.insert(chosen.names[ref] = wanted, true);
    }
  }

  void nameRegions(const Item &owner) {
    llvm::ScopedHashTableScope<StringRef, bool> header(visible);
    name(owner, /*results=*/false);
    for (const auto &region : owner.regions) {
      llvm::ScopedHashTableScope<StringRef, bool> inside(visible);
      for (const Item *item = region->first(); item; item = item->next) {
        if (item->symbol())
          Namer(counterparts, *item, counterparts.lookup(item), chosen, storage);
        else if (item->kind == ItemKind::Label)
          name(*item, /*results=*/false);
        else
          nameRegions(*item);
        name(*item, /*results=*/true);
      }
    }
  }

  const Counterparts &counterparts;
  Choices &chosen;
  llvm::StringSet<> &storage;
  llvm::StringSet<> ownNames, modelNames;
  llvm::StringMap<unsigned> nextNumbers;
  llvm::ScopedHashTable<StringRef, bool> visible;
};

} // namespace

std::vector<Edit> matchValueNames(const Tree &renamed, const Tree &model,
                                  const Counterparts &counterparts) {
  Choices chosen;
  llvm::StringSet<> storage;
  for (auto [own, other] : llvm::zip(renamed.chunks(), model.chunks()))
    Namer(counterparts, own->root, &other->root, chosen, storage);
  const Text &text = renamed.text();
  std::vector<Edit> edits;
  renamed.walk([&](Item &item) {
    if (auto models = chosen.regrouped.find(&item); models != chosen.regrouped.end())
      edits.push_back({{item.begin(), withNumber(text, item, item.results().back()).end},
                       resultListOf(models->second)});
    for (const Ref &ref : item.refs) {
      Occurrence definition = ref.isValue() ? resolve({&item, &ref}) : Occurrence();
      if (StringRef name = chosen.names.lookup(definition.ref); !name.empty()) {
        if (name != ref.str())
          edits.push_back({item.rangeOf(ref), name.str()});
      } else if (auto models = chosen.regrouped.find(definition.item);
                 models != chosen.regrouped.end() && definition.ref != &ref) {
        std::vector<std::string> spellings = spellingsOf(models->second);
        if (size_t number = resultNumberOf(definition, ref); number < spellings.size())
          edits.push_back({withNumber(text, item, ref), spellings[number]});
      }
    }
    return true;
  });
  return edits;
}

std::string matchNames(const Tree &renamed, const Tree &model) {
  return applyEdits(renamed.text().str(),
                    matchValueNames(renamed, model, Alignment(model, renamed).counterparts));
}

} // namespace mlird::syntax
