#pragma once

#include "document/Oracle.h"

namespace mlird {

/// What all documents share.
struct Toolkit {
  worker::Pool &pool;
  Oracle oracle{pool};
};

} // namespace mlird
