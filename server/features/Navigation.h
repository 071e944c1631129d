#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// A place in another file. Its column counts bytes.
struct FilePosition {
  std::string path;
  Position position;
};

/// A line, from 1, in the file that has a record; nothing if it has none.
std::optional<FilePosition> recordOf(const schema::Index &schema, const schema::Documented &entry,
                                     uint32_t line);

using Target = std::variant<Range, FilePosition>;

/// Where a name is defined, the source that a `loc(...)` names, or the `.td` record of an op, a
/// type, an attribute, a pass or an enum's case.
std::optional<Target> findDefinition(const Snapshot &snapshot, Offset offset);

struct Reference {
  Range range;
  bool isDefinition;
};

std::vector<Reference> findReferences(const Snapshot &snapshot, Offset offset);

} // namespace mlird::features
