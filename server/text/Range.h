#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <string>

namespace mlird {

/// A count of bytes from the start of a text.
using Offset = uint32_t;

/// The bytes from `begin` up to, and not including, `end`.
struct Range {
  Offset begin = 0;
  Offset end = 0;

  Offset size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool contains(Offset offset) const { return begin <= offset && offset < end; }
  /// Like `contains`, for a cursor: it may also stand just after the last byte.
  bool touches(Offset offset) const { return begin <= offset && offset <= end; }
  bool touches(Range other) const { return begin <= other.end && other.begin <= end; }
  bool covers(Range other) const { return begin <= other.begin && other.end <= end; }
  Range joinedWith(Range other) const {
    return {std::min(begin, other.begin), std::max(end, other.end)};
  }
  auto operator<=>(const Range &) const = default;
};

/// Replaces `range` with `text`.
struct Edit {
  Range range;
  std::string text;

  bool operator==(const Edit &) const = default;

  /// How far the text after the edit moves. Negative values wrap, so it can be added to offsets.
  Offset shift() const { return static_cast<Offset>(text.size()) - range.size(); }

  /// Where `before` lies once the edit is made. Text typed at either end stays outside.
  Range moved(Range before) const {
    Offset typedEnd = range.end + shift();
    if (before.begin >= range.end)
      return {before.begin + shift(), before.end + shift()};
    if (before.end <= range.begin)
      return before;
    return {std::min(before.begin, range.begin),
            before.end >= range.end ? before.end + shift() : typedEnd};
  }
};

} // namespace mlird
