#pragma once

#include "index/Store.h"

namespace mlird::index {

/// The statements of a workspace's C++ that emit diagnostics, with their strings.
class Emitters {
public:
  explicit Emitters(const Store &store);

  Places find(const FindEmitter &question) const;

private:
  struct Emitter {
    Place place;
    /// The strings that it puts together, in order.
    std::vector<std::string> pieces;
    /// The class whose method it is in; or empty.
    std::string owner;
  };
  static std::vector<Emitter> read(const File &source, uint32_t number);

  std::vector<std::string> files;
  std::vector<Emitter> all;
};

} // namespace mlird::index
