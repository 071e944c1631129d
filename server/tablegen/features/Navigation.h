#pragma once

#include "features/Hover.h"
#include "features/Navigation.h"
#include "tablegen/features/Document.h"

namespace mlird::tablegen {

/// Of a class, a record, a template's parameter, a field, a format's variable or an include.
Task<std::optional<features::Target>> findDefinition(worker::Pool &pool, Snapshot snapshot,
                                                     Offset offset);
Task<std::optional<features::Hover>> hover(worker::Pool &pool, Snapshot snapshot, Offset offset);

/// The file that an `include` names; or empty.
std::string findIncluded(const Snapshot &snapshot, const Statement &include);

/// The class or the record that is named at an offset, as the index knows it.
std::optional<index::Subject> subjectAt(const Snapshot &snapshot, Offset offset);
/// The uses of a format's variable, or of a template's parameter, in their statement.
std::vector<Range> findLocalUses(const Syntax &syntax, Offset offset);

/// As `class Name<parameters>`.
std::string signatureOf(const Entity &entity);

} // namespace mlird::tablegen
