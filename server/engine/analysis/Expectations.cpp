#include "engine/analysis/Expectations.h"

#include "engine/analysis/ChunkState.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "syntax/lit/Expected.h"

namespace mlird::engine {
namespace {

/// A larger chunk is not parsed again on each key, and has no expectation reported as unmet.
constexpr Offset maxCheckedBytes = 256 * 1024;
constexpr llvm::StringLiteral bufferName = "<test>";

bool canBeJudged(const ChunkState &state) {
  bool judged =
      state.chunk.root.length <= maxCheckedBytes &&
      llvm::all_of(state.foreign, [](const auto &dialect) { return dialect.second.nodes.empty(); });
  state.chunk.root.walk([&](const Item &item) { return judged = judged && !item.tooDeep; });
  return judged;
}

} // namespace

ExpectationCheck::ExpectationCheck(ChunkState &state) {
  Range range = state.chunk.root.range();
  std::vector<syntax::Expected> expectations = syntax::findExpected(state.tree, range);
  hasExpectations = !expectations.empty();
  if (!hasExpectations || !canBeJudged(state))
    return;

  std::string text = state.tree.text().slice(range);
  StringRef source = text;
  source.consume_front(byteOrderMark);
  state.context->parsedBytes += text.size();
  Outcome outcome = state.context->run([&] {
    mlir::FallbackAsmResourceMap resources;
    return bool(mlir::parseSourceString<mlir::ModuleOp>(
        source, {&state.context->mlir, /*verifyAfterParse=*/true, &resources}, bufferName));
  });
  if (outcome.fault)
    return;

  std::vector<bool> met(expectations.size());
  auto meet = [&](mlir::Location location, StringRef kind, StringRef message) {
    auto position = location->findInstanceOf<mlir::FileLineColLoc>();
    std::optional<uint32_t> line;
    if (position && position.getFilename() == bufferName && position.getLine() > 0)
      line = state.tree.text().lineOf(range.begin) + position.getLine() - 1;
    bool found = false;
    for (auto [index, expected] : llvm::enumerate(expectations))
      if (expected.line == line && expected.kind == kind && expected.matches(message))
        met[index] = found = true;
    return found;
  };
  failsAsExpected = !outcome.succeeded && !outcome.diagnostics.empty();
  for (const Diagnostic &diagnostic : outcome.diagnostics) {
    failsAsExpected &=
        meet(diagnostic.location, expectedKindOf(diagnostic.severity), diagnostic.message) ||
        diagnostic.severity != Severity::Error;
    for (const auto &[location, message] : diagnostic.notes)
      meet(location, "note", message);
  }
  for (auto [index, expected] : llvm::enumerate(expectations))
    if (!met[index])
      unmet.push_back({{expected.range.begin - range.begin, expected.range.end - range.begin},
                       Severity::Error,
                       code::unmetExpectation,
                       expected.complaint()});
}

void ExpectationCheck::filter(const ChunkState &state, bool reportsUnmet,
                              std::vector<Problem> &problems) const {
  if (!hasExpectations)
    return;
  const Text &text = state.tree.text();
  Range range = state.chunk.root.range();
  if (failsAsExpected)
    problems.clear();
  std::vector<syntax::Expected> expectations =
      problems.empty() ? std::vector<syntax::Expected>() : syntax::findExpected(state.tree, range);
  std::vector<Range> met;
  llvm::erase_if(problems, [&](const Problem &problem) {
    size_t before = met.size();
    for (const syntax::Expected &expected : expectations)
      if (problem.severity != Severity::Hint && expected.line == text.lineOf(problem.range.begin) &&
          expected.kind == expectedKindOf(problem.severity) && expected.matches(problem.message))
        met.push_back(expected.range);
    return met.size() > before;
  });

  // An error that nobody expected keeps MLIR from later ones, which is no fault of theirs.
  bool stopsEarly = llvm::any_of(
      problems, [](const Problem &problem) { return problem.severity == Severity::Error; });
  for (Problem problem : reportsUnmet ? ArrayRef(unmet) : ArrayRef<Problem>()) {
    problem.range = {problem.range.begin + range.begin, problem.range.end + range.begin};
    if (!stopsEarly || !llvm::is_contained(met, problem.range))
      problems.push_back(std::move(problem));
  }
}

} // namespace mlird::engine
