#include "index/Answer.h"

#include "text/Text.h"

namespace mlird::index {

constexpr size_t maxLineBytes = 200;

StringRef FilePlaces::lineAround(StringRef part) const {
  StringRef all = text;
  size_t offset = part.data() - all.data();
  return all.slice(all.rfind('\n', offset) + 1, all.find('\n', offset));
}

Place &FilePlaces::add(StringRef part, Role role, StringRef label) {
  size_t offset = part.data() - text.data();
  if (offset < lastOffset)
    lastOffset = lastLine = 0;
  lastLine += countLines(StringRef(text).slice(std::exchange(lastOffset, offset), offset));
  StringRef line = lines.emplace_back(lineAround(part)),
            before = line.take_front(part.data() - line.data());
  uint32_t wideColumn = 0;
  // A character has one byte that continues none. That of four bytes takes two units.
  for (unsigned char byte : before)
    wideColumn += ((byte & 0xC0) != 0x80) + (byte >= 0xF0);
  return places.emplace_back(0, lastLine, before.size(), wideColumn, part.size(), role, false,
                             label.str());
}

void FilePlaces::addLines() {
  for (auto [place, line] : llvm::zip(places, lines))
    if (place.text.empty())
      place.text = line.trim().take_front(maxLineBytes);
}

void FilePlaces::moveTo(Places &answer) {
  if (places.empty())
    return;
  for (Place &place : places)
    answer.places.emplace_back(std::move(place)).file = answer.files.size();
  answer.files.push_back(path);
}

} // namespace mlird::index
