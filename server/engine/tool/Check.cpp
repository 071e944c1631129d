#include "engine/tool/Run.h"
#include "engine/tool/Tool.h"
#include "syntax/lit/Expected.h"
#include "syntax/lit/RunLines.h"

#include "syntax/PlainTree.h"
#include "llvm/Support/Path.h"

namespace mlird::engine::tool {
namespace {

/// Does what `--verify-diagnostics` would, and keeps the messages that it would not print.
void applyExpectations(const syntax::Tree &tree, StringRef tool, std::vector<Problem> &problems) {
  std::vector<syntax::Expected> expectations = syntax::findExpected(tree, {0, tree.text().size()});
  std::vector<bool> met(expectations.size());
  auto meet = [&](Range range, StringRef kind, StringRef message) {
    bool found = false;
    for (auto [index, expected] : llvm::enumerate(expectations))
      if (expected.line.value_or(0) == tree.text().lineOf(range.begin) && expected.kind == kind &&
          expected.matches(message))
        met[index] = found = true;
    return found;
  };
  llvm::erase_if(problems, [&](const Problem &problem) {
    for (const Note &note : problem.notes)
      meet(note.range, "note", note.message);
    return meet(problem.range, expectedKindOf(problem.severity), problem.message);
  });
  if (syntax::expectsOnlyFromVerifier(tree, llvm::sys::path::filename(tool)))
    for (auto [index, expected] : llvm::enumerate(expectations))
      if (!met[index])
        problems.push_back(
            {expected.range, Severity::Error, code::unmetExpectation, expected.complaint()});
}

} // namespace

Verdict check(const CheckWithTool &request, const Setup &setup) {
  syntax::Tree tree = syntax::parsePlainly(request.text);
  std::vector<std::string> flags;
  if (tree.chunks().size() > 1)
    flags.emplace_back("--split-input-file");
  auto allows = [](const syntax::Command &command) {
    return command.hasFlag("allow-unregistered-dialect");
  };
  if (llvm::any_of(syntax::findRunLines(tree), [&](const syntax::RunLine &line) {
        return llvm::any_of(line.commands, allows);
      }))
    flags.emplace_back("--allow-unregistered-dialect");

  std::string whole = prepare(tree, /*locations=*/true);
  Run result = run(request.tool, setup, flags, whole);
  // It reports an op at its `loc(...)`, so it is asked again without those. They may be the
  // mistake.
  if (std::string bare = result.problems.empty() ? whole : prepare(tree); bare != whole)
    if (Run again = run(request.tool, setup, flags, bare); !again.problems.empty())
      result = std::move(again);
  if (result.failure)
    return {{*result.failure}};
  applyExpectations(tree, request.tool, result.problems);
  return {result.problems};
}

} // namespace mlird::engine::tool
