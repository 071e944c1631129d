#include "syntax/Dumps.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlird::syntax {
namespace {

/// A line may quote a huge op.
constexpr size_t maxLineBytes = 2000;
/// How far into a log its first diagnostic is looked for.
constexpr Offset leadBytes = 64 << 10;

/// For a line that is not indented. `a.mlir:3:8: error` and `Stack dump:` do not.
bool startsLikeIr(StringRef line) {
  if (StringRef("#!{}])>^%\"/").contains(line.front()))
    return line.starts_with("/") ? line.starts_with("//") || line.starts_with("/*")
                                 : !line.starts_with("# ");
  StringRef name = line.take_while([](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; });
  StringRef rest = line.drop_front(name.size());
  return (name == "module" || name == "func" || (name.contains('.') && llvm::isAlpha(name[0]))) &&
         (rest.empty() || StringRef(" (<{").contains(rest.front()));
}

/// With the aliases that it starts with.
bool startsModule(StringRef line) {
  return line.starts_with("module") || line.starts_with("\"builtin.module") ||
         StringRef("#!").contains(line.front());
}

/// A loop without a branch, which is much faster than going from line to line.
bool isAllIndented(StringRef lines) {
  uint8_t hasOther = !lines.starts_with(" ");
  const char *bytes = lines.data();
  for (size_t at = 1; at < lines.size(); ++at)
    hasOther |= (bytes[at - 1] == '\n') & (bytes[at] != ' ');
  return !hasOther;
}

/// The numbers may differ from those of `prefix`, as times do. False if the line lacks it.
bool dropPrefix(StringRef &line, StringRef prefix) {
  StringRef rest = line;
  while (!prefix.empty() && !(rest.empty() && prefix.trim().empty())) {
    if (rest.empty() || (llvm::isDigit(prefix.front()) ? !llvm::isDigit(rest.front())
                                                       : prefix.front() != rest.front()))
      return false;
    for (StringRef *each : {&rest, &prefix})
      *each = llvm::isDigit(each->front()) ? each->drop_while(llvm::isDigit) : each->drop_front();
  }
  line = rest;
  return true;
}

/// Whether a prefix is the number of a test, and comes back after another's. A time never does.
bool areInterleaved(const Text &text, StringRef prefix) {
  bool hasStarted = false, hasLeft = false, hasReturned = false;
  forEachLine(text, {0, text.size()}, [&](Offset, StringRef line) {
    bool isOwn = line.starts_with(prefix.rtrim());
    hasReturned = hasLeft && isOwn;
    hasLeft |= hasStarted && !isOwn && dropPrefix(line, prefix);
    hasStarted |= isOwn;
    return !hasReturned;
  });
  return hasReturned;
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
  Offset end = body.end;
  auto readLine = [&](Offset begin, StringRef line) {
    line.consume_front(byteOrderMark);
    if (!line.empty() && !llvm::isSpace(line.front())) {
      // A module that follows the last dump is the tool's result.
      bool isResult = sawOp && afterBlank && body.begin > 0 && startsModule(line);
      if (isResult || !startsLikeIr(line))
        end = begin;
      sawOp |= !StringRef("#!/").contains(line.front());
    }
    afterBlank = line.empty();
    return end == body.end;
  };
  for (Range page{body.begin, body.begin}; page.end < body.end && end == body.end;) {
    StringRef lines = text.view({page.end, body.end});
    page = {page.end, static_cast<Offset>(page.end + lines.size())};
    if (isAllIndented(lines))
      afterBlank = false;
    else
      forEachLine(text, page, readLine);
  }
  return end;
}

std::optional<LoggedDiagnostic> readDiagnostic(StringRef line) {
  static const llvm::Regex colour("\x1b\\[[0-9;]*m"),
      form("^([^ ].*: )?(error|warning|remark): (.*)$");
  line = line.take_front(maxLineBytes);
  if (!line.contains("error: ") && !line.contains("warning: ") && !line.contains("remark: "))
    return std::nullopt;
  std::string plain = line.str();
  while (colour.match(plain))
    plain = colour.sub("", plain);
  llvm::SmallVector<StringRef, 4> parts;
  if (!form.match(plain, &parts))
    return std::nullopt;
  return LoggedDiagnostic{parts[1].rtrim(": ").str(), parts[2].str(), parts[3].str()};
}

bool isFailureLog(const Text &text) {
  bool isFirst = true, hasDiagnostic = false;
  forEachLine(text, {0, std::min(text.size(), leadBytes)}, [&](Offset, StringRef line) {
    line.consume_front(byteOrderMark);
    bool isIr = line.empty() || llvm::isSpace(line.front()) || startsLikeIr(line);
    std::optional<LoggedDiagnostic> said = isIr ? std::nullopt : readDiagnostic(line);
    // Its place ends in a line or a column, or is a `loc(...)`.
    hasDiagnostic = said && !said->place.empty() && !StringRef(said->place).contains("//") &&
                    (llvm::isDigit(said->place.back()) || said->place.ends_with(')'));
    return line.trim().empty() || (!hasDiagnostic && !(std::exchange(isFirst, false) && isIr));
  });
  for (Offset offset = 0; hasDiagnostic && offset < text.size();
       offset += text.pageFrom(offset).size())
    if (size_t at = text.pageFrom(offset).find("IR Dump"); at != StringRef::npos)
      hasDiagnostic = !readDumpHeader(text.view(text.lineAround(offset + at)));
  return hasDiagnostic;
}

std::vector<Offset> findLoggedIr(const Text &text, Range range) {
  std::vector<Offset> starts;
  Offset done = range.begin;
  forEachLine(text, range, [&](Offset begin, StringRef line) {
    StringRef name =
        line.ltrim('"').take_until([](char c) { return StringRef(" \"(").contains(c); });
    if (begin <= done || line.empty() || !startsLikeIr(line) ||
        !(startsModule(line) || name.ends_with(".func")))
      return true;
    // A diagnostic quotes a line of the source, with a caret below it. A stack has lines such as
    // `#1`.
    bool isQuoted = text.view(text.lineRange(text.lineOf(begin) + 1)).trim().starts_with("^") &&
                    !line.ends_with("({");
    if (!isQuoted && (!line.starts_with("#") || line.contains(" = ")))
      done = endOfLoggedIr(text, {starts.emplace_back(begin), range.end}) - 1;
    return true;
  });
  return starts;
}

StringRef linePrefixAt(const Text &text, Range header) {
  uint32_t number = text.lineOf(header.begin);
  StringRef prefix = text.view({text.lineRange(number).begin, header.begin}),
            next = text.view(text.lineRange(number + 1));
  prefix.consume_front(byteOrderMark);
  return !prefix.trim().empty() && number + 1 < text.lineCount() &&
                 readDumpHeader(text.view(header)) && dropPrefix(next, prefix)
             ? prefix
             : "";
}

StringRef linePrefixOf(const Tree &tree) {
  return tree.chunks().size() > 1 ? linePrefixAt(tree.text(), tree.markerOf(*tree.chunks()[1]))
                                  : "";
}

std::string withBlankPrefixes(const Text &text, Range lines, StringRef prefix) {
  std::string plain = text.slice(lines);
  forEachLine(text, lines, [&](Offset begin, StringRef line) {
    StringRef rest = line;
    dropPrefix(rest, prefix);
    std::fill_n(plain.begin() + (begin - lines.begin), line.size() - rest.size(), ' ');
    return true;
  });
  return plain;
}

std::optional<std::string> withoutLinePrefixes(const Tree &tree) {
  const Text &text = tree.text();
  StringRef prefix = linePrefixOf(tree);
  if (prefix.empty())
    return std::nullopt;
  bool keepsOne = areInterleaved(text, prefix);
  std::string plain;
  forEachLine(text, {0, text.size()}, [&](Offset, StringRef line) {
    line.consume_front(byteOrderMark);
    line = keepsOne && !line.starts_with(prefix) ? "" : line;
    dropPrefix(line, prefix);
    plain.append(line).push_back('\n');
    return true;
  });
  return plain;
}

void wake(Tree &tree, ArrayRef<Edit> wakings) {
  for (const Edit &waking : wakings)
    if (tree.findWaking(waking.range))
      tree.apply(waking);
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
