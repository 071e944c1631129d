#pragma once

#include "document/Snapshot.h"

#include <map>

namespace mlird::features {

/// Some IR between two passes.
struct Version {
  std::string text;
  /// Only a preview's: for a line of the text, that of the source which its op came from.
  std::map<uint32_t, uint32_t> origins;
};

/// A line of one side of a step.
struct StepPlace {
  size_t step = 0;
  bool after = true;
  uint32_t line = 0;
};

/// What passes did to one op, and then to the ops that took its place.
struct History {
  struct Event {
    enum Kind : uint8_t { Made, Changed, Moved, Replaced, Removed } kind;
    StepPlace place;
    /// The ops that it was made from, or replaced by.
    std::vector<std::string> ops;
    /// In a log: a later step whose pass may have been running, and may have done it instead.
    std::optional<size_t> otherStep;
  };
  std::string op;
  std::vector<Event> events;
};

/// Step N leads from version N to the next. Nothing if no op is at the place.
std::optional<History> historyOf(const schema::Index &schema, ArrayRef<Version> versions,
                                 StepPlace place);

} // namespace mlird::features
