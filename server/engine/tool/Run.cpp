#include "engine/tool/Run.h"

#include "platform/Process.h"

#include "engine/api/Pipeline.h"
#include "problem/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

#include <csignal>
#include <cstring>

namespace mlird::engine::tool {
namespace {

using enum syntax::TokenKind;

constexpr size_t maxMessageBytes = 2000, maxProblems = 1000;
constexpr llvm::StringLiteral toolsMarker = "// -----";

/// The part of a line that says `error` or the like, if it follows a place.
StringRef findKind(StringRef line) {
  for (StringRef rest = line; !rest.empty() && !line.starts_with(" ");
       rest = rest.split(": ").second)
    if (StringRef word = rest.split(": ").first;
        rest != line && llvm::is_contained({"error", "warning", "remark", "note"}, word))
      return word;
  return "";
}

std::string withoutSpaces(StringRef line) {
  std::string rest = line.str();
  llvm::erase_if(rest, llvm::isSpace);
  return rest;
}

/// Reads diagnostics as MLIR's source manager prints them.
class Reader {
public:
  explicit Reader(StringRef input) : text(input) {}

  std::vector<Problem> read(StringRef printed) {
    llvm::SmallVector<StringRef> lines;
    printed.split(lines, '\n');
    for (size_t index = 0; index < lines.size() && problems.size() < maxProblems; ++index) {
      StringRef line = lines[index].rtrim().take_front(maxMessageBytes);
      StringRef kind = findKind(line);
      if (index + 1 < lines.size() && lines[index + 1].trim().rtrim('~') == "^") {
        ++index; // The line of the source that it quotes.
        continued = nullptr;
      } else if (withoutSpaces(line) == quoted) {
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
  /// Nothing for a place outside the input.
  std::optional<Range> rangeOf(StringRef place) const {
    static const llvm::Regex form(
        "^(within split at [^ ]*:([0-9]+) offset |<stdin>|-):([0-9]+):([0-9]+): ?$");
    llvm::SmallVector<StringRef, 5> parts;
    uint32_t start = 1, line = 0, column = 0;
    if (!form.match(place, &parts) || parts[3].getAsInteger(10, line) || line == 0 ||
        parts[4].getAsInteger(10, column))
      return std::nullopt;
    parts[2].getAsInteger(10, start);
    Offset offset = text.offsetOf({start + line - 2, std::max(column, 1U) - 1}, Encoding::Utf8);
    syntax::Token token = syntax::Lexer(text, {offset, text.lineAround(offset).end}).next();
    if (token.is(End) || token.begin != offset)
      token = syntax::tokenAt(text, offset);
    return token.is(End) ? Range{offset, offset} : token.range();
  }

  void add(StringRef place, StringRef kind, StringRef message) {
    std::optional<Range> range = rangeOf(place);
    place = place.rtrim(": ");
    std::string said = range || place.empty() || place.starts_with("<")
                           ? message.str()
                           : (place + ": " + message).str();
    continued = nullptr;
    quoted = withoutSpaces(
        range ? text.view(text.lineAround(range->begin)).take_front(maxMessageBytes) : "");
    if (kind != "note") {
      Severity severity = kind == "error"     ? Severity::Error
                          : kind == "warning" ? Severity::Warning
                                              : Severity::Information;
      continued = &problems
                       .emplace_back(range.value_or(text.lineRange(0)), Code::Tool, said, "",
                                     Payload(), severity)
                       .message;
    } else if (!problems.empty() && !says(message, Phrase::CurrentOperation)) {
      problems.back().notes.push_back({range.value_or(problems.back().range), said});
    }
  }

  Text text;
  std::vector<Problem> problems;
  /// The message that a further line belongs to.
  std::string *continued = nullptr;
  std::string quoted;
};

} // namespace

const Problem &Run::reason() const {
  return failure ? *failure : *llvm::find_if(problems, std::mem_fn(&Problem::isError));
}

static Run runOnce(const std::string &tool, std::vector<std::string> flags, StringRef input) {
  flags.insert(flags.begin(), tool);
  platform::Finished finished = platform::runProgram(flags, input);
  // No program does that to itself.
  for (int retries = 2; retries > 0 && finished.signal == strsignal(SIGKILL); --retries)
    finished = platform::runProgram(flags, input);
  // What follows is a stack dump.
  StringRef said = finished.errors;
  if (auto banner = finished.status == 0 ? std::nullopt : findPhrase(said, Phrase::CrashBanner))
    said = said.take_front(banner->front().data() - said.data());
  Run result{finished.status == 0, std::move(finished.output)};
  result.hasCrashed = !finished.signal.empty();
  // A shell gives these two for a program that it may not start, or cannot find.
  result.hasStarted = finished.obstacle.empty() && finished.status != 126 && finished.status != 127;
  if (!said.empty())
    result.problems = Reader(input).read(said);
  if (result.succeeded ||
      (finished.signal.empty() && llvm::any_of(result.problems, std::mem_fn(&Problem::isError))))
    return result;
  std::string what = !finished.obstacle.empty() ? "cannot be started: " + finished.obstacle
                     : !finished.signal.empty()
                         ? "crashes (" + finished.signal + ")"
                         : "fails with status " + std::to_string(finished.status);
  result.failure = {{},
                    Code::ToolFailure,
                    llvm::sys::path::filename(tool).str() + " " + what,
                    said.take_back(maxMessageBytes).trim().str()};
  return result;
}

Run run(const std::string &tool, const Setup &setup, std::vector<std::string> flags,
        StringRef input) {
  Run plain = runOnce(tool, flags, input);
  std::vector<std::string> loading = flagsToLoad(setup);
  auto isLacking = [](const Problem &problem) {
    return says(problem.fullMessage(), Phrase::LacksPlugin);
  };
  if (loading.empty() || plain.succeeded ||
      !(plain.failure ? isLacking(*plain.failure) : llvm::any_of(plain.problems, isLacking)))
    return plain;
  llvm::append_range(loading, flags);
  Run extended = runOnce(tool, loading, input);
  return extended.failure ? plain : extended;
}

std::string prepare(const syntax::Tree &tree, bool locations) {
  std::string text = tree.text().str();
  auto blank = [&](Range range) {
    std::replace_if(
        text.begin() + range.begin, text.begin() + range.end,
        [](char c) { return c != '\n' && c != '\r'; }, ' ');
  };
  if (text.starts_with(byteOrderMark))
    blank({0, static_cast<Offset>(byteOrderMark.size())});
  syntax::Lexer lexer(tree.text(), {0, StringRef(text).contains("//") ? tree.text().size() : 0});
  for (syntax::Token token; !(token = lexer.nextOrComment()).is(End);)
    // Inside a dialect's brackets it is no comment, as in `!acme.url<http://x>`.
    if (token.is(Comment) && (token.begin == 0 || llvm::isSpace(text[token.begin - 1])))
      blank(token.range());
  for (const auto &chunk : tree.chunks()) {
    blank(chunk->logged());
    blank(tree.markerOf(*chunk));
  }
  // MLIR's splitter stumbles over a marker at the very start, which separates nothing.
  for (const auto &chunk : tree.chunks())
    if (Range marker = tree.markerOf(*chunk);
        marker.begin > 0 && marker.size() >= toolsMarker.size())
      llvm::copy(toolsMarker, text.begin() + marker.begin);
  if (locations || !StringRef(text).contains("loc"))
    return text;
  tree.walk([&](const syntax::Item &item) {
    std::vector<syntax::Token> tokens = syntax::tokenize(tree.text(), item.ownRanges().back());
    if (item.kind != syntax::ItemKind::Op || tokens.empty() || !tokens.back().is(RParen))
      return true;
    size_t open = tokens.size() - 1;
    for (int depth = 1; depth > 0 && open > 0;) {
      --open;
      depth += tokens[open].is(RParen) - tokens[open].is(LParen);
    }
    if (open > 0 && tokens[open - 1].isWord("loc"))
      blank({tokens[open - 1].begin, tokens.back().end()});
    return true;
  });
  return text;
}

} // namespace mlird::engine::tool
