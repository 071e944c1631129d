#pragma once

#include "document/Snapshot.h"
#include "syntax/lit/Checks.h"

namespace mlird::features {

/// The `CHECK-NOT` lines that can never fail, since they name an op that there is not.
std::vector<Problem> findVacuousChecks(const Snapshot &snapshot, const syntax::Checks &checks);

} // namespace mlird::features
