#pragma once

#include "syntax/Item.h"

namespace mlird::syntax {

/// What is wrong with an item that is `tooDeep`.
inline std::string tooDeep() {
  return "brackets or regions are nested more than " + std::to_string(maxNesting) +
         " deep, which is mlird's limit";
}

} // namespace mlird::syntax
