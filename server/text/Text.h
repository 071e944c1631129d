#pragma once

#include "text/Range.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

namespace mlird {

using llvm::ArrayRef;
using llvm::StringRef;

/// What a column counts.
enum class Encoding : uint8_t { Utf8, Utf16, Utf32 };

/// A line and a column, both from 0.
struct Position {
  uint32_t line = 0;
  uint32_t column = 0;
  auto operator<=>(const Position &) const = default;
};

inline constexpr llvm::StringLiteral byteOrderMark = "\xEF\xBB\xBF";

/// The largest text that mlird accepts.
inline constexpr size_t maxTextBytes = size_t{1} << 30;

/// An editable text with a line index. It is stored as pages of whole lines, so an edit costs one
/// page whatever the size of the text, and any line can be viewed without a copy. Lines end with
/// LF, CRLF or CR. Offsets and positions past the end are clamped.
class Text {
public:
  explicit Text(StringRef content = {});

  Offset size() const { return pageOffsets.back(); }
  uint32_t lineCount() const { return pageLines.back() + 1; }
  void apply(const Edit &edit);

  std::string str() const { return slice({0, size()}); }
  std::string slice(Range range) const;
  void appendTo(std::string &out, Range range) const;

  uint32_t lineOf(Offset offset) const;
  /// The line's bytes, without its line break.
  Range lineRange(uint32_t line) const;
  Range lineAround(Offset offset) const { return lineRange(lineOf(offset)); }
  /// A range within one line. The view lasts until the next edit.
  StringRef view(Range range) const { return pageFrom(range.begin).take_front(range.size()); }
  /// The text from `offset` to the end of its page, which is the end of a line. A NUL follows it.
  StringRef pageFrom(Offset offset) const;
  /// The white space that starts the line around `offset`.
  StringRef indentAt(Offset offset) const;
  /// The line break that the text uses.
  StringRef lineBreak() const;

  Position positionOf(Offset offset, Encoding encoding) const;
  Offset offsetOf(Position position, Encoding encoding) const;

private:
  struct Page {
    std::string bytes;
    /// The offset after each line break.
    std::vector<Offset> breaks;
    bool ascii = true;
  };

  size_t pageOf(Offset offset) const;
  void replacePages(size_t first, size_t count, StringRef content);

  std::vector<Page> pages;
  /// The bytes and the line breaks before each page, and one more entry for the totals.
  std::vector<Offset> pageOffsets{0};
  std::vector<uint32_t> pageLines{0};
};

/// The number of line feeds, counted at the speed of `memchr`.
size_t countLines(StringRef text);

/// `text` after `edits`, which refer to the original text and do not overlap.
std::string applyEdits(StringRef text, std::vector<Edit> edits);

} // namespace mlird
