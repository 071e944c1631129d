#pragma once

#include "syntax/Tree.h"

namespace mlird::syntax {

/// Whether lit is content with errors in a test's IR: its tool is run under `not`, or it is marked
/// `XFAIL` or `UNSUPPORTED` for this machine, which has `features`.
bool isMeantToFail(const Tree &tree, ArrayRef<std::string> features);

} // namespace mlird::syntax
