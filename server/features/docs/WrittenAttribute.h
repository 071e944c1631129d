#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

struct WrittenAttribute {
  /// With its name, if it stands in a dictionary.
  Range whole, value;
  /// What to delete in order to remove it; empty unless it stands in a dictionary.
  Range removal;
};

/// Where an op's text has one of its attributes: in a dictionary, or where its format puts it.
std::optional<WrittenAttribute> findAttribute(const Snapshot &snapshot, const Item &op,
                                              StringRef name);

} // namespace mlird::features
