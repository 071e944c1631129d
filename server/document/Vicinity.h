#pragma once

#include "document/Snapshot.h"

namespace mlird {

/// A snapshot with only the lines that lead up to `offset`, each at its own line number. It takes a
/// millisecond, and needs no tree of `whole`. Null unless those lines tell what stands there: an
/// op's name, or a value that they define. The lines of a log lose their prefixes.
std::shared_ptr<const Snapshot> vicinityOf(const Snapshot &whole, Offset offset);

} // namespace mlird
