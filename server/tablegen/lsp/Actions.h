#pragma once

#include "tablegen/lsp/Documents.h"

namespace mlird::tablegen {

/// Adds the fixes of a `.td` file, the lenses of its ops, and their commands.
void addActions(Documents &documents);

} // namespace mlird::tablegen
