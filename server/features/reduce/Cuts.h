#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// The ways to make some IR smaller. They go by syntax, so they serve any dialect, and MLIR may
/// reject what they give.
class Cuts {
public:
  explicit Cuts(const Snapshot &snapshot);

  /// Each changes some neighbours of `items`, and gives no edit if it does not apply to them.
  using Cut = std::vector<Edit> (Cuts::*)(ArrayRef<Item *>) const;
  /// Their results that are still used become arguments of the function.
  std::vector<Edit> remove(ArrayRef<Item *> window) const;
  /// Their users get one of their operands in place of the result.
  std::vector<Edit> bypass(ArrayRef<Item *> window) const;
  /// An op gives way to what is in its region.
  std::vector<Edit> unwrap(ArrayRef<Item *> window) const;
  std::vector<Edit> dropUnusedArguments(ArrayRef<Item *> window) const;
  std::vector<Edit> dropResults(ArrayRef<Item *> window) const;

  /// All ops and aliases, in the order of the text.
  std::vector<Item *> items;
  /// The definitions of values, and as many of their types as are known.
  std::vector<Occurrence> values;
  llvm::DenseMap<const Ref *, std::string> types;

private:
  using Ranges = std::vector<Range>;
  bool isUsedOutside(const Ref &definition, const Ranges &removed) const;
  bool canBecomeArgument(const Item &item, const Ref &definition) const;
  void addArguments(ArrayRef<Occurrence> added, std::vector<Edit> &edits) const;

  const Text &text;
  llvm::DenseMap<const Ref *, Ranges> uses;
};

} // namespace mlird::features
