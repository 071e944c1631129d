#pragma once

#include "text/Text.h"

namespace mlird {

/// What a text or a message is, past `maxTextBytes`.
inline std::string tooLarge() {
  return "larger than mlird's limit of " + std::to_string(maxTextBytes >> 20) + " MiB";
}

} // namespace mlird
