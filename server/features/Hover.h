#pragma once

#include "features/Document.h"

namespace mlird::features {

struct Hover {
  Range range;
  std::string markdown;
};

std::optional<Hover> hover(Document &document, Offset offset);

} // namespace mlird::features
