#include "syntax/Markers.h"

#include "syntax/Dumps.h"
#include "syntax/lit/RunLines.h"

namespace mlird::syntax {
namespace {

/// A longer row of dashes is decoration.
bool isMarker(StringRef comment, StringRef marker) {
  size_t at = marker.empty() ? StringRef::npos : comment.find(marker);
  StringRef rest = comment.substr(at).substr(marker.size()).ltrim();
  return at != StringRef::npos && (rest.empty() || rest.starts_with("//"));
}

bool isIrPart(StringRef name, const Splitting &splitting) {
  return name.ends_with(".mlir") || llvm::any_of(splitting.inputs, [&](StringRef input) {
           return input.consume_back(name) && (input.empty() || input.ends_with("/"));
         });
}

} // namespace

void forEachComment(const Text &text, Range range, llvm::function_ref<void(const Token &)> visit) {
  while (range.begin < range.end) {
    StringRef page = text.view(range);
    for (size_t at = page.find('/'); at != StringRef::npos; at = page.find('/', at + 1)) {
      if (!page.substr(at).starts_with("//"))
        continue;
      Range line = text.lineAround(range.begin + at);
      if (Token last = tokenAt(text, line.end); last.is(TokenKind::Comment))
        visit(last);
      at = line.end - range.begin;
    }
    range.begin += page.size();
  }
}

Splitting splittingOf(const Text &text, ArrayRef<Range> comments) {
  std::vector<RunLine> lines = findRunLines(text, comments);
  Splitting splitting{.isLog = lines.empty() && isFailureLog(text)};
  auto maySplit = [](const RunLine &line) { return line.mayHaveFlag("split-input-file"); };
  if (!lines.empty() && llvm::none_of(lines, maySplit))
    splitting.marker.clear();
  for (const RunLine &line : lines) {
    for (const Command &command : line.commands) {
      splitting.hasParts |= command.tool().starts_with("split-file");
      for (StringRef word : command.words)
        if (word = word.ltrim('-');
            word.consume_front("split-input-file=") && word.starts_with("//"))
          splitting.marker = word;
      if (command.isOpt() && splitting.hasParts) {
        llvm::append_range(splitting.inputs, command.words);
        splitting.inputs.push_back(command.input);
      }
    }
  }
  return splitting;
}

StringRef partNamedBy(StringRef line) {
  line = line.substr(line.starts_with("//") ? 2 : 1);
  return line.consume_front("--- ") ? line.trim() : "";
}

std::vector<Marker> findMarkers(const Text &text, Range range, const Splitting &splitting) {
  std::vector<Marker> markers;
  if (splitting.isLog) {
    for (Offset start : findLoggedIr(text, range))
      markers.push_back({{start - 1, start}});
    return markers;
  }
  if (!splitting.hasParts) {
    if (!splitting.marker.empty())
      forEachComment(text, range, [&](const Token &comment) {
        if (isMarker(comment.text, splitting.marker))
          markers.push_back({comment.range()});
      });
    return markers;
  }
  for (uint32_t number = text.lineOf(range.begin); number <= text.lineOf(range.end); ++number) {
    Range line = text.lineRange(number);
    bool inIr = markers.empty() || markers.back().startsIr;
    if (StringRef name = partNamedBy(text.view(line)); !name.empty())
      markers.push_back({line, isIrPart(name, splitting)});
    else if (inIr && text.view(line).ltrim().starts_with("//") &&
             isMarker(text.view(line), splitting.marker))
      markers.push_back({line});
  }
  return markers;
}

} // namespace mlird::syntax
