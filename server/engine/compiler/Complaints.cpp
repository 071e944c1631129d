#include "engine/compiler/Complaints.h"

#include "problem/Wording.h"
#include "syntax/OpText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlird::engine::compiler {
namespace {

using enum syntax::TokenKind;

constexpr size_t maxMessageBytes = 2000, maxProblems = 1000;
constexpr size_t maxFrames = 3;

/// The part of a line that says `error` or the like, if it follows a place.
StringRef findKind(StringRef line) {
  for (StringRef rest = line; !rest.empty() && !line.starts_with(" ");
       rest = rest.split(": ").second)
    if (StringRef word = rest.split(": ").first;
        rest != line && llvm::is_contained({"error", "warning", "remark", "note"}, word))
      return word;
  return "";
}

class Reader {
public:
  explicit Reader(Source source) : source(source), text(source.text) {}

  std::vector<Problem> read(StringRef printed) {
    llvm::SmallVector<StringRef> lines;
    printed.split(lines, '\n');
    for (size_t index = 0; index < lines.size() && problems.size() < maxProblems; ++index) {
      StringRef line = lines[index].rtrim().take_front(maxMessageBytes);
      StringRef kind = findKind(line);
      if (index + 1 < lines.size() && lines[index + 1].trim().rtrim('~') == "^") {
        ++index; // The line of the source that it quotes.
        continued = nullptr;
      } else if (syntax::withoutSpaces(line) == quoted) {
        continued = nullptr; // One that is not ASCII gets no caret.
      } else if (!kind.empty()) {
        size_t at = kind.data() - line.data();
        add(line.take_front(at), kind, line.substr(at + kind.size() + 2));
      } else if (continued && !line.empty() && continued->size() < maxMessageBytes) {
        *continued += "\n" + line.str();
      }
    }
    return std::move(problems);
  }

private:
  /// Nothing for a place outside the source.
  std::optional<Range> rangeOf(StringRef place) const {
    auto [rest, column] = place.rtrim(": ").rsplit(':');
    auto [file, line] = rest.rsplit(':');
    std::optional<Offset> found = source.offsetOf(file, line, column);
    if (!found)
      return std::nullopt;
    Offset offset = *found;
    syntax::Token token = syntax::Lexer(text, {offset, text.lineAround(offset).end}).next();
    if (token.is(End) || token.begin != offset)
      token = syntax::tokenAt(text, offset);
    return token.is(End) ? Range{offset, offset} : token.range();
  }

  void add(StringRef place, StringRef kind, StringRef message) {
    std::optional<Range> range = rangeOf(place);
    place = place.rtrim(": ");
    std::string said = range || place.empty() || place.starts_with("<") || place.starts_with("-:")
                           ? message.str()
                           : (place + ": " + message).str();
    continued = nullptr;
    quoted = syntax::withoutSpaces(
        range ? text.view(text.lineAround(range->begin)).take_front(maxMessageBytes) : "");
    if (kind != "note") {
      Severity severity = kind == "error"     ? Severity::Error
                          : kind == "warning" ? Severity::Warning
                                              : Severity::Information;
      continued =
          &problems.emplace_back(range.value_or(nowhere), Code::Tool, said, "", Payload(), severity)
               .message;
    } else if (!problems.empty() && !says(message, Phrase::CurrentOperation)) {
      problems.back().notes.push_back({range.value_or(problems.back().range), said});
    }
  }

  Source source;
  const Text &text;
  std::vector<Problem> problems;
  /// The message that a further line belongs to.
  std::string *continued = nullptr;
  std::string quoted;
};

} // namespace

std::optional<Offset> Source::offsetOf(StringRef file, StringRef line, StringRef column) const {
  uint32_t firstLine = 1, lineNumber = 0, columnNumber = 0;
  // With `--split-input-file`, lines count from the marker.
  if (file.consume_front("within split at ") && file.consume_back(" offset ")) {
    file.rsplit(':').second.getAsInteger(10, firstLine);
    file = file.rsplit(':').first;
  }
  if (!(isInput ? file == "<stdin>" || file == "-" : file == originFile) ||
      line.getAsInteger(10, lineNumber) || lineNumber == 0 || column.getAsInteger(10, columnNumber))
    return std::nullopt;
  return text.offsetOf({firstLine + lineNumber - 2, std::max(columnNumber, 1U) - 1},
                       Encoding::Utf8);
}

std::vector<Problem> readComplaints(StringRef printed, Source source) {
  return Reader(source).read(printed);
}

Stack readStack(StringRef printed) {
  // As in `3  libMLIR.so.22.1 0x00007f2c4e1b3a10 mlir::Operation::fold() + 42`.
  static const llvm::Regex frame(
      "^ *[0-9]+ +([^ ]+) +0x[0-9a-f]*([0-9a-f]{3})( (.*) \\+ [0-9]+)?$");
  Stack stack;
  size_t frames = 0;
  bool isBelowHandler = false;
  for (StringRef line : llvm::split(printed, '\n')) {
    llvm::SmallVector<StringRef, 5> parts;
    if (!frame.match(line.rtrim(), &parts))
      continue;
    // The C library delivers the signal, and also raises that of a failed assertion.
    if (parts[1].starts_with("libc.so") || parts[1].starts_with("libpthread.so")) {
      isBelowHandler = true;
    } else if (isBelowHandler && frames++ < maxFrames) {
      // Libraries are loaded at whole pages, so an address keeps its last three digits.
      stack.signature += (" " + parts[1] + "+" + parts[2]).str();
      if (!parts[4].empty())
        stack.functions.push_back(parts[4].str());
    }
  }
  return stack;
}

} // namespace mlird::engine::compiler
