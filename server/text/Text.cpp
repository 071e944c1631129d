#include "text/Text.h"
#include "platform/Invariant.h"

#include "llvm/ADT/STLExtras.h"

namespace mlird {
namespace {

constexpr size_t pageBytes = 4096;

/// The length of the first page of `content`. A long line gets a page of its own, so that editing
/// its neighbours never copies it.
size_t firstPageLength(StringRef content) {
  if (content.size() <= 2 * pageBytes)
    return content.size();
  size_t lineEnd = content.take_front(pageBytes).rfind('\n');
  if (lineEnd == StringRef::npos)
    lineEnd = content.find('\n');
  return lineEnd == StringRef::npos ? content.size() : lineEnd + 1;
}

std::vector<Offset> findBreaks(StringRef bytes) {
  std::vector<Offset> breaks;
  for (size_t at = bytes.find('\n'); at != StringRef::npos; at = bytes.find('\n', at + 1))
    breaks.push_back(at + 1);
  size_t feeds = breaks.size();
  for (size_t at = bytes.find('\r'); at != StringRef::npos; at = bytes.find('\r', at + 1))
    if (at + 1 == bytes.size() || bytes[at + 1] != '\n')
      breaks.push_back(at + 1);
  std::inplace_merge(breaks.begin(), breaks.begin() + feeds, breaks.end());
  return breaks;
}

bool isAscii(StringRef bytes) {
  unsigned char bits = 0;
  for (unsigned char byte : bytes)
    bits |= byte;
  return bits < 0x80;
}

/// The columns taken by the character that starts with `byte`; 0 within a character.
unsigned columnsOf(unsigned char byte, Encoding encoding) {
  if ((byte & 0xC0) == 0x80)
    return 0;
  return byte >= 0xF0 && encoding == Encoding::Utf16 ? 2 : 1;
}

} // namespace

Text::Text(StringRef content) { replacePages(0, 0, content); }

void Text::replacePages(size_t first, size_t count, StringRef content) {
  std::vector<Page> fresh;
  while (!content.empty() || (fresh.empty() && count == pages.size())) {
    StringRef bytes = content.take_front(firstPageLength(content));
    fresh.push_back({bytes.str(), findBreaks(bytes), isAscii(bytes)});
    content = content.drop_front(bytes.size());
  }

  Offset oldEnd = pageOffsets[first + count];
  uint32_t oldLines = pageLines[first + count];
  auto resize = [&](auto &list, size_t at) {
    if (fresh.size() < count)
      list.erase(list.begin() + at, list.begin() + at + (count - fresh.size()));
    else
      list.insert(list.begin() + at, fresh.size() - count, {});
  };
  resize(pages, first);
  resize(pageOffsets, first + 1);
  resize(pageLines, first + 1);

  size_t next = first;
  for (Page &page : fresh) {
    pageOffsets[next + 1] = pageOffsets[next] + page.bytes.size();
    pageLines[next + 1] = pageLines[next] + page.breaks.size();
    pages[next++] = std::move(page);
  }
  Offset shift = pageOffsets[next] - oldEnd;
  uint32_t lineShift = pageLines[next] - oldLines;
  for (Offset &offset : llvm::drop_begin(pageOffsets, next + 1))
    offset += shift;
  for (uint32_t &lines : llvm::drop_begin(pageLines, next + 1))
    lines += lineShift;
}

void Text::apply(const Edit &edit) {
  invariant(edit.range.begin <= edit.range.end && edit.range.end <= size(),
            "an edit lies inside its text");
  size_t first = pageOf(edit.range.begin), last = pageOf(edit.range.end);
  std::string content = pages[first].bytes.substr(0, edit.range.begin - pageOffsets[first]);
  content += edit.text;
  // An edit that ends a line just before a page leaves that page, which may be huge, alone.
  if (last > first && edit.range.end == pageOffsets[last] && content.ends_with('\n'))
    --last;
  else
    content.append(pages[last].bytes, edit.range.end - pageOffsets[last]);
  replacePages(first, last - first + 1, content);
}

size_t Text::pageOf(Offset offset) const {
  return llvm::upper_bound(ArrayRef(pageOffsets).drop_back(), offset) - pageOffsets.data() - 1;
}

StringRef Text::pageFrom(Offset offset) const {
  size_t page = pageOf(offset);
  return StringRef(pages[page].bytes).substr(offset - pageOffsets[page]);
}

std::string Text::slice(Range range) const {
  std::string out;
  appendTo(out, range);
  return out;
}

void Text::appendTo(std::string &out, Range range) const {
  range.end = std::min(range.end, size());
  // With room to spare, so that a short ending does not copy a huge constant again.
  if (size_t wanted = out.size() + range.size(); range.begin < range.end && wanted > out.capacity())
    out.reserve(wanted + pageBytes / 16);
  while (range.begin < range.end) {
    StringRef part = view(range);
    out += part;
    range.begin += part.size();
  }
}

uint32_t Text::lineOf(Offset offset) const {
  size_t page = pageOf(offset);
  const std::vector<Offset> &breaks = pages[page].breaks;
  return pageLines[page] + (llvm::upper_bound(breaks, offset - pageOffsets[page]) - breaks.begin());
}

Range Text::lineRange(uint32_t line) const {
  if (line >= lineCount())
    return {size(), size()};
  size_t index = llvm::upper_bound(ArrayRef(pageLines).drop_back(), line) - pageLines.data() - 1;
  const Page &page = pages[index];
  size_t within = line - pageLines[index];
  Offset begin = within == 0 ? 0 : page.breaks[within - 1];
  Offset end = within < page.breaks.size() ? page.breaks[within] : page.bytes.size();
  Offset length = StringRef(page.bytes).slice(begin, end).rtrim("\r\n").size();
  return {pageOffsets[index] + begin, pageOffsets[index] + begin + length};
}

StringRef Text::indentAt(Offset offset) const {
  return view(lineAround(offset)).take_while([](char c) { return c == ' ' || c == '\t'; });
}

StringRef Text::lineBreak() const {
  return pageFrom(lineRange(0).end).starts_with("\r\n") ? "\r\n" : "\n";
}

Position Text::positionOf(Offset offset, Encoding encoding) const {
  uint32_t line = lineOf(offset);
  Range range = lineRange(line);
  range.end = std::min(range.end, offset);
  if (encoding == Encoding::Utf8 || pages[pageOf(range.begin)].ascii)
    return {line, range.size()};
  uint32_t column = 0;
  for (char byte : view(range))
    column += columnsOf(byte, encoding);
  return {line, column};
}

Offset Text::offsetOf(Position position, Encoding encoding) const {
  Range range = lineRange(position.line);
  if (encoding == Encoding::Utf8 || pages[pageOf(range.begin)].ascii)
    return range.begin + std::min(position.column, range.size());
  uint32_t column = 0;
  Offset offset = range.begin;
  for (char byte : view(range)) {
    column += columnsOf(byte, encoding);
    if (column > position.column)
      break;
    ++offset;
  }
  return offset;
}

size_t countLines(StringRef text) {
  size_t count = 0;
  for (size_t at = text.find('\n'); at != StringRef::npos; at = text.find('\n', at + 1))
    ++count;
  return count;
}

std::string applyEdits(StringRef text, std::vector<Edit> edits) {
  llvm::stable_sort(edits, [](const Edit &a, const Edit &b) { return a.range < b.range; });
  std::string out;
  Offset copied = 0;
  for (const Edit &edit : edits) {
    out += text.slice(copied, edit.range.begin);
    out += edit.text;
    copied = edit.range.end;
  }
  out += text.substr(copied);
  return out;
}

} // namespace mlird
