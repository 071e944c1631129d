#include "features/diagnostics/Expectations.h"

#include "syntax/lit/Expected.h"

namespace mlird::features {
namespace {

/// The expectations of some text, and which of them have been met.
class Tally {
public:
  Tally(const syntax::Tree &tree, Range range)
      : text(tree.text()), all(syntax::findExpected(tree, range)), met(all.size()) {}

  /// False if nothing expects the message. We give every problem a line, even one that MLIR
  /// reports at `loc(unknown)`.
  bool meet(std::optional<uint32_t> line, StringRef kind, StringRef message,
            bool mayHaveNoPlace = false) {
    // MLIR takes the first that fits, even if that has been met before.
    for (auto [index, expected] : llvm::enumerate(all))
      if ((expected.line == line || (mayHaveNoPlace && !expected.line)) && expected.kind == kind &&
          expected.matches(message))
        return met[index] = true;
    return false;
  }

  bool meet(const Problem &problem) {
    if (all.empty() || problem.severity == Severity::Hint)
      return false;
    for (const Note &note : problem.notes)
      meet(text.lineOf(note.range.begin), "note", note.message, /*mayHaveNoPlace=*/true);
    return meet(text.lineOf(problem.range.begin), expectedKindOf(problem.severity), problem.message,
                /*mayHaveNoPlace=*/true);
  }

  void addUnmet(std::vector<Problem> &problems) const {
    for (auto [index, expected] : llvm::enumerate(all))
      if (!met[index])
        problems.push_back({expected.range, Code::UnmetExpectation, expected.complaint()});
  }

  void addMetBy(const Tally &other) {
    for (size_t index = 0; index < met.size(); ++index)
      met[index] = met[index] || other.met[index];
  }

  /// The first line on which an error is expected.
  std::optional<uint32_t> firstErrorLine() const {
    auto first =
        llvm::find_if(all, [](const syntax::Expected &each) { return each.kind == "error"; });
    return first == all.end() ? std::nullopt : std::optional(first->line.value_or(0));
  }

  bool empty() const { return all.empty(); }

private:
  const Text &text;
  std::vector<syntax::Expected> all;
  std::vector<bool> met;
};

/// Whether a tool that stops at an expected error on some line may never come to a problem. It
/// parses from the top, misses a `}` only at the end, and verifies only after that.
bool mayBeUnreached(const Text &text, const Problem &problem, uint32_t stopLine) {
  if (problem.code == Code::UnbalancedBrace)
    return true;
  return problem.isError() && infoOf(problem.code).has(CodeInfo::SaidByMlir) &&
         (infoOf(problem.code).has(CodeInfo::FromVerifier) ||
          text.lineOf(problem.range.begin) >= stopLine);
}

/// What a file's RUN lines hold against it, as far as the engine can tell.
struct Strictness {
  bool wantsAllMet, wantsNotesExpected;
};

Problem unexpectedNote(const Text &text, std::optional<uint32_t> line, const std::string &message) {
  Range range = text.lineRange(line.value_or(0));
  range.begin += text.indentAt(range.begin).size();
  Offset start = text.lineAround(range.begin).begin;
  std::string comment =
      (text.indentAt(start) + "// expected-note @" + (line ? "below" : "unknown") + " {{" +
       StringRef(message).split('\n').first.split("}}").first + "}}" + text.lineBreak())
          .str();
  return {range, Code::UnexpectedNote, "unexpected note: " + message,
          "-verify-diagnostics wants each note to be expected too.",
          payload::Remedy{"Add an expected-note comment", {{{start, start}, comment}}}};
}

/// Adds the problems of a chunk, as far as its expectations leave any.
void judgeChunk(const syntax::Tree &tree, Range chunk, const engine::Replay *replay,
                ArrayRef<Problem> found, Strictness strictness, std::vector<Problem> &problems) {
  Tally byEngine(tree, chunk), byReplay = byEngine;
  bool failsAsExpected = replay && replay->fails && !replay->messages.empty(), isExpected = false;
  for (const engine::Replay::Message &message :
       replay ? ArrayRef(replay->messages) : ArrayRef<engine::Replay::Message>()) {
    std::optional<uint32_t> line = message.line;
    if (line)
      *line += tree.text().lineOf(chunk.begin);
    bool isMet = byReplay.meet(line, message.kind, message.text);
    failsAsExpected &= isMet || message.kind != "error";
    // The notes of a message that is itself unexpected are shown with it.
    if (message.kind != "note")
      isExpected = isMet;
    else if (isExpected && !isMet && strictness.wantsNotesExpected)
      problems.push_back(unexpectedNote(tree.text(), line, message.text));
  }

  // Without a replay, as with an unknown dialect, the comment is taken at its word.
  std::optional<uint32_t> stopLine = replay ? std::nullopt : byEngine.firstErrorLine();
  bool hasUnexpectedError = false;
  for (const Problem &problem : failsAsExpected ? ArrayRef<Problem>() : found) {
    if (byEngine.meet(problem) || (stopLine && mayBeUnreached(tree.text(), problem, *stopLine)))
      continue;
    problems.push_back(problem);
    hasUnexpectedError |= problem.isError();
  }
  // An error that nobody expected keeps MLIR from later ones, which is no fault of theirs.
  if (hasUnexpectedError)
    byReplay.addMetBy(byEngine);
  if (replay && strictness.wantsAllMet)
    byReplay.addUnmet(problems);
}

} // namespace

std::vector<Problem> withoutExpected(const syntax::Tree &tree, const engine::Verdict &verdict) {
  if (verdict.problems.empty() && verdict.replays.empty())
    return {};
  if (!syntax::hasExpected(tree, {0, tree.text().size()}) || !syntax::mayVerifyDiagnostics(tree))
    return verdict.problems;
  Strictness strictness{syntax::expectsOnlyFromVerifier(tree), syntax::wantsNotesExpected(tree)};
  std::vector<Problem> problems;
  ArrayRef<Problem> rest = verdict.problems;
  ArrayRef<engine::Replay> replays = verdict.replays;
  for (const auto &chunk : tree.chunks()) {
    Range range = chunk->root.range();
    ArrayRef<Problem> found =
        rest.take_while([&](const Problem &problem) { return problem.range.begin <= range.end; });
    rest = rest.drop_front(found.size());
    const engine::Replay *replay =
        !replays.empty() && replays.front().chunk == range ? &replays.consume_front() : nullptr;
    if (replay || !found.empty())
      judgeChunk(tree, range, replay, found, strictness, problems);
  }
  return problems;
}

std::vector<Problem> withoutExpected(const syntax::Tree &tree, StringRef tool,
                                     ArrayRef<Problem> said, ArrayRef<Problem> outdated) {
  if (!syntax::mayVerifyDiagnostics(tree))
    return said;
  Tally tally(tree, {0, tree.text().size()});
  std::vector<Problem> problems;
  llvm::copy_if(said, std::back_inserter(problems),
                [&](const Problem &problem) { return !tally.meet(problem); });
  for (const Problem &problem : outdated)
    tally.meet(problem);
  if (!tally.empty() && syntax::expectsOnlyFromVerifier(tree, tool))
    tally.addUnmet(problems);
  return problems;
}

} // namespace mlird::features
