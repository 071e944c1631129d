#pragma once

#include "text/Text.h"

// Where TableGen has no words for a thing, it gives C++. These make that fit for a user to read.

namespace mlird::features {

/// `HasParent<ForOp>` for `HasParent<::mlir::scf::ForOp>`.
std::string withoutNamespaces(StringRef cpp);

/// A constraint with words for its C++ types: `list of integer` for `::llvm::ArrayRef<int64_t>`.
std::string withoutCpp(StringRef constraint);

/// A default value if it is a literal or a case; nothing if it is other C++.
std::string readableDefault(StringRef code);

} // namespace mlird::features
