#include "engine/lit/Failures.h"

#include "syntax/Lexer.h"
#include "syntax/Markers.h"
#include "syntax/lit/Directive.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlird::engine::lit {
namespace {

constexpr size_t maxFailures = 100, maxLineBytes = 400, maxSaidLines = 12;

/// What the tools printed for the last RUN line that started.
struct LastRun {
  uint32_t line = 0;
  std::vector<StringRef> said;
};

LastRun findLastRun(StringRef output) {
  static const llvm::Regex start("# RUN: (at|from) line ([0-9]+)( to [0-9]+)?$");
  LastRun run;
  bool inDump = false, inOwnShell = false, inErrors = false;
  for (StringRef line : llvm::split(output, '\n')) {
    if (llvm::SmallVector<StringRef, 4> parts;
        line.contains("# RUN: ") && start.match(line, &parts)) {
      run = {};
      parts[2].getAsInteger(10, run.line);
      inOwnShell = line.starts_with("# RUN: ");
      continue;
    }
    // lit's own shell puts a frame around each stream, and bash traces its commands.
    if (inOwnShell && line.starts_with("# .---"))
      inErrors = line.contains("stderr");
    bool isSaid = inOwnShell ? inErrors && line.consume_front("# | ")
                             : !line.starts_with("+ ") && line != "--";
    inDump |= line.starts_with("Input file: ");
    if (isSaid && !inDump)
      run.said.push_back(line.take_front(maxLineBytes));
    inDump &= line != ">>>>>>";
  }
  run.line -= run.line > 0;
  return run;
}

class Reader {
public:
  Reader(StringRef path, const Text &text) : path(path), text(text) {}

  std::vector<Problem> read(ArrayRef<StringRef> lines) {
    static const llvm::Regex form(
        "^(within split at (.*):([0-9]+) offset )?([^ ].*)?:([0-9]+):([0-9]+): "
        "(error|note): (.*)$");
    bool isOurs = false;
    for (size_t index = 0; index < lines.size() && failures.size() < maxFailures; ++index) {
      llvm::SmallVector<StringRef, 9> parts;
      if (!form.match(lines[index], &parts))
        continue;
      bool quotes = index + 1 < lines.size() && !form.match(lines[index + 1]);
      StringRef file = parts[1].empty() ? parts[4] : parts[2], message = parts[8];
      uint32_t start = 1, line = 1, column = 1;
      parts[3].getAsInteger(10, start);
      parts[5].getAsInteger(10, line);
      parts[6].getAsInteger(10, column);
      std::optional<uint32_t> first = firstLineOf(file);
      if (parts[7] == "error") {
        if ((isOurs = first.has_value()))
          failures.push_back(
              {rangeAt(*first + start + line - 2, column - 1), Code::TestFailure, message.str()});
      } else if (isOurs) {
        addNote(message, first ? "" : parts[5], quotes ? lines[index + 1] : "");
      }
      index += quotes;
    }
    return std::move(failures);
  }

private:
  /// The line of the test at which a file starts: the test itself, or a part of `split-file`.
  std::optional<uint32_t> firstLineOf(StringRef file) const {
    if (file == path)
      return 0;
    for (uint32_t line = 0; file.contains('/') && line < text.lineCount(); ++line)
      if (StringRef part = syntax::partNamedBy(text.view(text.lineRange(line)));
          !part.empty() && file.ends_with(("/" + part).str()))
        return line + 1;
    return std::nullopt;
  }

  /// A token of the IR, a variable of a directive, or else the whole directive.
  Range rangeAt(uint32_t number, uint32_t column) const {
    Range line = text.lineRange(number);
    Offset offset = std::min(line.begin + column, line.end);
    syntax::Token token = syntax::tokenAt(text, offset);
    if (!token.is(syntax::TokenKind::Comment, syntax::TokenKind::End))
      return token.range();
    // FileCheck counts each stretch of white space as one column.
    StringRef written = text.view(line);
    size_t at = 0;
    for (; column > 0 && at < written.size(); --column)
      at = std::max(at + 1, written.size() - written.substr(at).ltrim(" \t").size());
    if (StringRef name = syntax::variableAtStart(written.substr(at));
        !name.empty() && written.take_front(at).rtrim('#').ends_with("[["))
      return {Offset(line.begin + at), Offset(line.begin + at + name.size())};
    return {Offset(line.begin + text.indentAt(line.begin).size()), line.end};
  }

  void addNote(StringRef message, StringRef outputLine, StringRef quoted) {
    std::string &help = failures.back().help;
    // FileCheck gives a variable's value once for each of its uses.
    if (message.starts_with("with ") && StringRef(help).contains(message))
      return;
    help += (help.empty() ? "" : "\n") + message.str();
    // `with "X" equal to "1"` stands at the same place as the note before it.
    if (!outputLine.empty() && !message.starts_with("with "))
      help += (" (line " + outputLine + " of the output): " + quoted.trim()).str();
  }

  StringRef path;
  const Text &text;
  std::vector<Problem> failures;
};

} // namespace

std::vector<Problem> readFailures(StringRef output, StringRef path, const Text &text) {
  LastRun run = findLastRun(output);
  std::vector<Problem> failures = Reader(path, text).read(run.said);
  if (!failures.empty())
    return failures;
  StringRef status = output.split('\n').first.split(": ").second;
  llvm::erase_if(run.said, [](StringRef line) { return line.trim().empty(); });
  ArrayRef<StringRef> said = ArrayRef(run.said).take_front(maxSaidLines);
  return {{text.lineRange(run.line), Code::TestFailure,
           "the RUN line fails with status " + status.str() +
               (said.empty() ? "" : ": " + said.consume_front().str()),
           llvm::join(said, "\n")}};
}

} // namespace mlird::engine::lit
