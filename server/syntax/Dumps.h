#pragma once

#include "syntax/Tree.h"

// A log of `--mlir-print-ir-after-all` and its like: dumps of IR, each under a header that also
// separates chunks, and whatever else the tool has printed between them.

namespace mlird::syntax {

struct DumpHeader {
  /// Its flag, if the header has that; else its class.
  std::string pass;
  bool isBefore = false, failed = false;
  /// The symbol of the op that the pass ran on, where the whole module is printed; or empty.
  std::string scope;
};

std::optional<DumpHeader> readDumpHeader(StringRef marker);

/// The header of a chunk in a few words, such as `before cse`; empty for a chunk that is no dump.
std::string dumpedPass(const Tree &tree, const Chunk &chunk);

/// Where the IR ends in the text between two headers, and other output starts.
Offset endOfLoggedIr(const Text &text, Range body);

/// Visits each line of a range, without its line break, for as long as `visit` gives true.
template <typename Visit>
void forEachLine(const Text &text, Range range, Visit visit) {
  while (range.begin < range.end)
    for (StringRef page = text.view(range); !page.empty();) {
      size_t length = std::min(page.find('\n'), page.size() - 1) + 1;
      StringRef line = page.take_front(length);
      line.consume_back("\n");
      line.consume_back("\r");
      if (!visit(range.begin, line))
        return;
      range.begin += length;
      page = page.drop_front(length);
    }
}

struct LoggedDiagnostic {
  /// Such as `a.mlir:3:8`; or empty.
  std::string place;
  /// `error`, `warning` or `remark`.
  std::string kind, message;
};
std::optional<LoggedDiagnostic> readDiagnostic(StringRef line);

/// Whether a text starts with a tool's diagnostics, and has no header of a dump.
bool isFailureLog(const Text &text);
/// Where each module or function in such a text starts.
std::vector<Offset> findLoggedIr(const Text &text, Range range);

/// What a CI system or ctest has put before a dump's header, and before the lines after it; or
/// empty.
StringRef linePrefixAt(const Text &text, Range header);
/// The same at a log's first header.
StringRef linePrefixOf(const Tree &tree);
/// Some lines of a log with spaces for their prefixes, so that each column stays.
std::string withBlankPrefixes(const Text &text, Range lines, StringRef prefix);
/// The lines of a log without such prefixes; nothing if it has none. Of tests that ran side by
/// side, only the first one's lines are kept, and the others are blank.
std::optional<std::string> withoutLinePrefixes(const Tree &tree);

/// Wakes the dumps that are awake in another tree of the same text, given its `wakings`.
void wake(Tree &tree, ArrayRef<Edit> wakings);

/// The flag that made a dump which MLIR cannot read back; empty if it can.
StringRef lossyFlagOf(const Tree &tree, const Chunk &chunk);

} // namespace mlird::syntax
