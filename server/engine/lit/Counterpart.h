#pragma once

#include "engine/lit/CheckedOutput.h"
#include "syntax/Tree.h"

#include <set>

namespace mlird::engine::lit {

/// What a RUN line makes of one function of the test.
struct Counterpart {
  Counterpart(const CheckedOutput &output, const syntax::Tree &source, const syntax::Item &original,
              const Lines &lines, syntax::Vocabulary vocabulary);

  bool isBefore(const Match &match) const { return output.lineOf(match) < firstLine; }
  bool isAfter(const Match &match) const { return output.lineOf(match) > lastLine; }
  bool isInside(const Match &match) const { return !isBefore(match) && !isAfter(match); }
  /// Whether a `-NOT` looks at other ops above the function, or below it.
  bool reachesAbove(const Match &absence) const;
  bool reachesBelow(const Match &absence) const;

  const CheckedOutput &output;
  syntax::Tree tree;
  /// Null if the output has no such function, or several that cannot be told apart.
  const syntax::Item *function = nullptr;
  uint32_t firstLine = 0, lastLine = 0;
  /// Of the test as it is.
  Matches matches;
  /// The lines of the directives that check the function. Those that match are known by where they
  /// do, and the others by their neighbours.
  std::set<uint32_t> own;
};

} // namespace mlird::engine::lit
