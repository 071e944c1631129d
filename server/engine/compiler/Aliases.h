#pragma once

#include "syntax/Tree.h"

#include <map>

namespace mlird::engine::compiler {

/// Spells out the aliases of a text, for a part of it that is shown without their definitions.
class Aliases {
public:
  /// A value that would be longer than `maxBytes` keeps its name.
  Aliases(const syntax::Tree &tree, size_t maxBytes) : tree(tree), maxBytes(maxBytes) {}

  /// From now on, a value that `other` has an alias for is called by that.
  void useNamesOf(const syntax::Tree &other);
  /// A range of an item's text, or of several items of its chunk.
  std::string spellOut(const syntax::Item &item, Range range);

private:
  const std::string &valueOf(const syntax::Item &alias);

  const syntax::Tree &tree;
  size_t maxBytes;
  std::map<const syntax::Item *, std::string> values;
  /// By each value, without spaces.
  llvm::StringMap<std::string> names;
};

} // namespace mlird::engine::compiler
