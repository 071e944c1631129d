#pragma once

#include "features/Addons.h"

namespace mlird::features {

struct Hover {
  Range range;
  std::string markdown;
};

Task<std::optional<Hover>> hover(const Revision &revision, Offset offset, const Addons &addons);

} // namespace mlird::features
