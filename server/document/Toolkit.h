#pragma once

#include "document/Oracle.h"

namespace mlird {

/// What all documents share.
struct Toolkit {
  worker::Pool &pool;
  Oracle oracle{pool};
  /// How long the typing must pause before a document is reviewed.
  worker::milliseconds reviewDelay{0};
};

} // namespace mlird
