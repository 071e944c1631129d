#pragma once

#include "index/Store.h"

// Each reads the files that the store names for it.

namespace mlird::index {

Places findUses(const Store &store, const FindUses &question);
Unused findUnused(const Store &store, const FindUnused &question);
Places findClass(const Store &store, const FindClass &question);
Places findExamples(const Store &store, const FindExamples &question);
Strings listStrings(const Store &store);

} // namespace mlird::index
