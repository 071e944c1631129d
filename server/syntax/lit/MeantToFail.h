#pragma once

#include "syntax/Tree.h"

namespace mlird::syntax {

/// Whether lit is content with errors in a test's IR: its tool is run under `not` or `|| true` or
/// only after `sed`, or its `XFAIL`, `UNSUPPORTED` or `REQUIRES` lines excuse it on this machine,
/// which has `features` and maybe more.
bool isMeantToFail(const Tree &tree, ArrayRef<std::string> features);

} // namespace mlird::syntax
