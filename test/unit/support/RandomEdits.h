#pragma once

#include "text/Text.h"

#include <random>

namespace mlird::test {

/// Makes the edits that people make, and some that they do not. It soon takes most of them back, so
/// that a text keeps passing between valid and broken.
class RandomEdits {
public:
  explicit RandomEdits(unsigned seed) : random(seed) {}

  /// The caller must apply it to `text`.
  Edit next(const Text &text);

private:
  Edit invent(const Text &text);
  size_t below(size_t limit) { return limit == 0 ? 0 : random() % limit; }

  std::mt19937 random;
  std::vector<Edit> undo;
};

} // namespace mlird::test
