#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// A place in another file. Its column counts bytes.
struct FilePosition {
  std::string path;
  Position position;
};

using Target = std::variant<Range, FilePosition>;

/// Where a name is defined, the source that a `loc(...)` names, or the `.td` record of an op, a
/// type, an attribute or an enum's case.
std::optional<Target> findDefinition(const Snapshot &snapshot, Offset offset);

struct Reference {
  Range range;
  bool isDefinition;
};

std::vector<Reference> findReferences(const Snapshot &snapshot, Offset offset);

} // namespace mlird::features
