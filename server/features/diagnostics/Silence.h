#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// Whether the settings, or a `// mlird-ignore: code` comment, say not to show a problem. The
/// comment ends the problem's line or its op's first, or stands alone above that. An error is
/// always shown.
bool isSilenced(const Snapshot &snapshot, const Problem &problem);

} // namespace mlird::features
