#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// An op, a type, an attribute or a pass, as a text names it.
struct NamedSubject {
  index::Subject subject;
  /// Null for one that no record defines.
  const schema::Documented *record = nullptr;
  Range range;
};

/// In IR, in a CHECK line or in a RUN line.
std::optional<NamedSubject> subjectAt(const Snapshot &snapshot, Offset offset);

/// By its name in IR, or as a flag. With no record, only the name is known.
NamedSubject subjectNamed(const project::Project &project, StringRef name, bool isPass);

/// Whether a record is in the project's own folder.
bool isOwn(const project::Project &project, const schema::Documented &record);
/// Those of the project's own records: its ops, types and attributes, and then its passes.
std::vector<NamedSubject> ownSubjects(const project::Project &project);

/// Such as "verifier".
std::string nameOf(index::Role role);

} // namespace mlird::features
