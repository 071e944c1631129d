#include "syntax/Dumps.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlird::syntax {
namespace {

/// For a line that is not indented. `a.mlir:3:8: error` and `Stack dump:` do not.
bool startsLikeIr(StringRef line) {
  if (StringRef("#!{}])>^%\"/").contains(line.front()))
    return !line.starts_with("/") || line.starts_with("//");
  StringRef name = line.take_while([](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; });
  StringRef rest = line.drop_front(name.size());
  return (name == "module" || name == "func" || (name.contains('.') && llvm::isAlpha(name[0]))) &&
         (rest.empty() || StringRef(" (<{").contains(rest.front()));
}

} // namespace

std::optional<DumpHeader> readDumpHeader(StringRef marker) {
  // The flag stands in parentheses or, since LLVM 23, after a colon.
  static const llvm::Regex form(
      "IR Dump (After|Before) ((\\(anonymous namespace\\)|::|[^ :])+)( Failed)?"
      "( \\(([^)']*)\\)|: ([^ {]+))?"),
      scope("operation: (@[^)]*)\\)");
  llvm::SmallVector<StringRef, 8> parts, symbol;
  if (!marker.contains("IR Dump") || !form.match(marker, &parts))
    return std::nullopt;
  StringRef flag = parts[6].empty() ? parts[7] : parts[6];
  return DumpHeader{(flag.empty() ? parts[2] : flag).str(), parts[1] == "Before",
                    marker.contains(" Failed"),
                    scope.match(marker, &symbol) ? symbol[1].str() : ""};
}

std::string dumpedPass(const Tree &tree, const Chunk &chunk) {
  std::optional<DumpHeader> header =
      chunk.isDump ? readDumpHeader(tree.text().view(tree.markerOf(chunk))) : std::nullopt;
  if (!header)
    return "";
  return (header->isBefore ? "before " : "") + header->pass + (header->failed ? " (failed)" : "");
}

Offset endOfLoggedIr(const Text &text, Range body) {
  bool sawOp = false, afterBlank = false;
  for (uint32_t number = text.lineOf(body.begin); number < text.lineCount(); ++number) {
    Range range = text.lineRange(number);
    range = {std::max(range.begin, body.begin), std::min(range.end, body.end)};
    if (range.begin >= body.end)
      break;
    StringRef line = text.view(range);
    line.consume_front(byteOrderMark);
    if (!line.empty() && !llvm::isSpace(line.front())) {
      // A module that follows the last dump is the tool's result.
      bool isResult = sawOp && afterBlank && body.begin > 0 &&
                      (line.starts_with("module") || line.starts_with("\"builtin.module") ||
                       StringRef("#!").contains(line.front()));
      if (isResult || !startsLikeIr(line))
        return range.begin;
      sawOp |= !StringRef("#!/").contains(line.front());
    }
    afterBlank = line.empty();
  }
  return body.end;
}

StringRef lossyFlagOf(const Tree &tree, const Chunk &chunk) {
  static const llvm::Regex prettyLocation("(:[0-9]+:[0-9]+|\\[unknown\\])\\)?$");
  for (const Item *item = chunk.isDump ? chunk.region().first() : nullptr; item;
       item = item->next) {
    if (item->kind != ItemKind::Op)
      continue;
    StringRef last = tree.text().view(tree.text().lineAround(item->range().end)).rtrim();
    if (last.contains("{...}"))
      return "--mlir-print-skip-regions";
    return !last.contains("loc(") && prettyLocation.match(last) ? "--mlir-pretty-debuginfo" : "";
  }
  return "";
}

} // namespace mlird::syntax
