#pragma once

#include "features/docs/Cases.h"

namespace mlird::features {

/// What a reader most needs is in the first ten lines.
std::string describeDefinition(const schema::Definition &definition);
std::string describeDialect(const schema::Dialect &dialect);

/// One line: a field's name, constraint and default.
std::string describeField(const schema::Field &field);

std::string describeCase(const WrittenCase &written);

} // namespace mlird::features
