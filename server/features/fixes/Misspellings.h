#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// The ops that an unknown one may have been meant as, the likeliest first.
std::vector<std::string> respellOp(const Snapshot &snapshot, const Item &op);

/// For the first use of an unknown dialect: that name in the known dialects which have it.
std::vector<std::string> respellDialect(const Snapshot &snapshot, const Problem &problem);

} // namespace mlird::features
