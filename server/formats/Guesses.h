#pragma once

#include "formats/Layout.h"

namespace mlird::formats {

/// Goes through the ways to read a text that has several unknown parts. Each attempt asks for a
/// number at each such part, and the next attempt gets the next combination, as on an odometer.
class Guesses {
public:
  size_t next();
  /// The last number was too large, and so is any larger one. It is false, for the attempt to
  /// return.
  bool endHere();
  /// Prepares the next attempt. False if there is none, or if there have been too many.
  bool advance();
  bool hasTriedAll() const { return numbers.empty(); }

private:
  std::vector<size_t> numbers;
  size_t used = 0, attempts = 0;
};

/// What two ways to read an op agree on.
Layout intersect(Layout first, const Layout &second);

} // namespace mlird::formats
