#pragma once

#include "document/Oracle.h"
#include "document/Standby.h"

namespace mlird {

/// What all documents share.
struct Toolkit {
  worker::Pool &pool;
  Oracle oracle{pool};
  Standby standby{pool};
  /// Whether texts are edited, and asked about.
  bool isInteractive = false;
};

} // namespace mlird
