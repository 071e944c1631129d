#pragma once

#include "features/docs/Cases.h"

namespace mlird::features {

/// An op, type, attribute or dialect. What a reader most needs is in the first ten lines.
std::string describeEntry(const docs::Entry &entry);

/// One line: a field's name, constraint and default.
std::string describeField(const docs::Field &field);

std::string describeCase(const WrittenCase &written);

} // namespace mlird::features
