#pragma once

#include "features/steps/Units.h"

namespace mlird::features {

/// Keeps the state of a whole module while a log shows one part of it after another. It can be
/// given the dumps forwards or backwards.
class Tracker {
public:
  Tracker(const Text &text, bool backwards) : text(text), backwards(backwards) {}

  struct Sighting {
    /// The dumped unit as the dumps so far had it; null if they did not.
    Unit::Ptr known;
    /// Only some of its functions were known. It has the dump's own text for the rest.
    bool isPartial = false;
    std::string path;
  };
  Sighting see(const Unit::Ptr &dumped, StringRef pass);

private:
  /// The indices that lead from `state` to a unit.
  using Place = llvm::SmallVector<size_t, 4>;
  void findNamed(const Unit &unit, StringRef name, Place &place, std::vector<Place> &found) const;
  const Unit &unitAt(const Place &place) const;
  const std::vector<uint64_t> &linesOf(const Unit &unit);
  Place choose(std::vector<Place> places, const Unit &dumped, StringRef pass);
  Sighting adopt(const Unit::Ptr &dumped, StringRef pass);

  const Text &text;
  bool backwards;
  /// Its children are the units that are in no other that is known.
  Unit::Ptr state = std::make_shared<Unit>();
  /// Since the last dump of a module: the passes that each unit has had, and the last unit.
  std::map<Place, llvm::StringSet<>> passes;
  Place last;
  /// By the unit's offset.
  std::map<Offset, std::vector<uint64_t>> lines;
};

} // namespace mlird::features
