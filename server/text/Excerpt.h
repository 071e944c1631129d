#pragma once

#include "text/Text.h"

#include <optional>

namespace mlird {

/// A string made of pieces of a text and of filler, which remembers where each piece came from.
/// Pieces are added in the order of the text.
class Excerpt {
public:
  void add(StringRef filler) { content += filler; }
  void add(const Text &text, Range range) {
    pieces.push_back({static_cast<Offset>(content.size()), range});
    text.appendTo(content, range);
  }

  const std::string &str() const { return content; }
  Offset size() const { return content.size(); }

  /// The text's offset for one of ours. Filler belongs to the nearest edge of the piece before it.
  Offset toSource(Offset offset) const {
    if (pieces.empty())
      return 0;
    auto after = std::ranges::upper_bound(pieces, offset, {}, &Piece::begin);
    if (after == pieces.begin())
      return after->source.begin;
    const Piece &piece = *std::prev(after);
    return piece.source.begin + std::min(offset - piece.begin, piece.source.size());
  }

  /// Our offset for one of the text's. What was left out belongs to the piece before it.
  Offset fromSource(Offset offset) const {
    auto after = std::ranges::upper_bound(pieces, offset, {},
                                          [](const Piece &piece) { return piece.source.begin; });
    if (after == pieces.begin())
      return 0;
    const Piece &piece = *std::prev(after);
    return piece.begin + std::min(offset - piece.source.begin, piece.source.size());
  }

private:
  struct Piece {
    Offset begin;
    Range source;
  };
  std::string content;
  std::vector<Piece> pieces;
};

} // namespace mlird
