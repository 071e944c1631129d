#pragma once

#include "index/CodeTokens.h"
#include "index/Messages.h"

namespace mlird::index {

/// Collects the places in one file.
class FilePlaces {
public:
  FilePlaces(std::string path, std::string text) : path(std::move(path)), text(std::move(text)) {}

  /// `part` points into the text. It is fastest in the text's order.
  Place &add(StringRef part, Role role, StringRef label = "");
  StringRef lineAround(StringRef part) const;
  /// Gives each place that has no text that of its line.
  void addLines();
  void moveTo(Places &answer);

  const std::string path, text;
  std::vector<Place> places;

private:
  /// The last offset that was added, and its line.
  size_t lastOffset = 0;
  uint32_t lastLine = 0;
  std::vector<StringRef> lines;
};

} // namespace mlird::index
