#pragma once

#include "dialect/schema/Records.h"

namespace mlird::schema {

/// Joins the records that share a kind and a name. Each `.td` file knows only some of a dialect's
/// enums.
Records merge(Records records);

/// Adds to what TableGen says what only the running library knows. What that lacks is foreign.
Records matchWithRegistered(Records declared, Records registered);

} // namespace mlird::schema
