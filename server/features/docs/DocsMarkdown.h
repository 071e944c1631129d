#pragma once

#include "dialect/docs/Entry.h"

namespace mlird::features {

/// An op, type, attribute or dialect. What a reader most needs is in the first ten lines.
std::string describeEntry(const docs::Entry &entry);

/// One line: a field's name, constraint and default.
std::string describeField(const docs::Field &field);

std::string describeCase(const docs::Field &field, const docs::EnumCase &chosen);

} // namespace mlird::features
