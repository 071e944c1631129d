#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// What upstream has changed that explains a problem: it removed the op, or gave the op or one of
/// its types another syntax. Null if nothing does.
const schema::Change *findChange(const Snapshot &snapshot, const Item &item,
                                 const Problem &problem);

/// In a sentence or two.
std::string describeChange(const schema::Change &change);

} // namespace mlird::features
