#pragma once

#include "syntax/Tree.h"

namespace mlird::syntax {

/// One place where a name is written.
struct Occurrence {
  Item *item = nullptr;
  const Ref *ref = nullptr;

  explicit operator bool() const { return ref; }
  Range range() const { return item->rangeOf(*ref); }
  bool operator==(const Occurrence &) const = default;
};

/// The name that `offset` touches, if any.
Occurrence occurrenceAt(const Tree &tree, Offset offset);

/// Finds the argument named `name` that an op's own text gives to one of its regions.
using ArgumentFinder = llvm::function_ref<const Ref *(const Region &, Name)>;

/// An `ArgumentFinder` that goes by syntax alone.
const Ref *guessArgument(const Region &region, Name name);

/// The nearest definition of a value that `user` can see above itself.
Occurrence findEarlierValue(Name name, const Item &user,
                            ArgumentFinder findArgument = guessArgument);
/// The same or, failing that, the nearest one below it.
Occurrence findValue(Name name, const Item &user, ArgumentFinder findArgument = guessArgument);

/// The first definition of a block, symbol or alias among the items of `region`.
Occurrence findIn(const Region &region, Name name);
/// The definition of a symbol, from the nearest symbol table outwards.
Occurrence findSymbol(Name name, const Item &user);
Region &chunkRegionOf(const Item &item);

/// What a name refers to: itself if it is a definition, and nothing if it is undefined.
Occurrence resolve(Occurrence occurrence);

/// Which of an op's results, from 0, a use of one of its names means.
unsigned resultNumberOf(Occurrence result, const Ref &use);

/// A definition and all its uses, in the order of the text.
std::vector<Occurrence> findOccurrences(Occurrence definition);

/// Visits the values that an op at `position` in `region` could use, the nearest first, for as
/// long as `visit` is true. It does not leave an isolated op.
void forEachVisibleValue(const Region &region, Offset position,
                         llvm::function_ref<bool(Occurrence)> visit);

} // namespace mlird::syntax
