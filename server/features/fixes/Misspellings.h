#pragma once

#include "features/Document.h"

namespace mlird::features {

/// The ops that an unknown one may have been meant as, the likeliest first.
std::vector<std::string> respellOp(const Document &document, const Item &op);

/// For the first use of an unknown dialect: that name in the known dialects which have it.
std::vector<std::string> respellDialect(const Document &document, const Problem &problem);

} // namespace mlird::features
