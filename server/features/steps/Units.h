#pragma once

#include "features/steps/Aliases.h"

#include <map>

namespace mlird::features {

/// An op that a pass can run on by itself, such as a function or a module, as some text has it.
/// A module may be put together from parts of several dumps.
struct Unit {
  using Ptr = std::shared_ptr<Unit>;

  /// The same for two units that are the same IR, whatever their aliases and locations.
  uint64_t hash() const;
  uint32_t opCount() const;

  /// Its symbol, which a function keeps when it is lowered to another op; or else its op's name.
  std::string name;
  Range range;
  /// The units directly in it. `slots` are where its own text has some, in order.
  std::vector<Ptr> children;
  std::vector<Range> slots;
  /// Without its children.
  uint64_t ownHash = 0;
  std::vector<std::pair<std::string, int>> opCounts;
};

/// What a pass did, in brief.
struct Summary {
  /// How many more, or fewer, there are of each op.
  std::map<std::string, int> added, removed;
  /// The paths of the symbols that differ, such as `@kernels::@fill`.
  std::vector<std::string> functions;
};

/// `path` is that of the two units.
Summary summarize(const Unit &before, const Unit &after, const std::string &path);

/// The path of a unit inside the one at `outer`. An unnamed module adds nothing.
std::string pathOf(const Unit &unit, const std::string &outer);

/// The children of two versions of a unit, paired by name. One of a pair may be null.
std::vector<std::pair<const Unit *, const Unit *>> pairChildren(const Unit *before,
                                                                const Unit *after);

} // namespace mlird::features
