#include "features/diagnostics/ToolsWord.h"

#include "features/diagnostics/Expectations.h"
#include "problem/Wording.h"
#include "llvm/Support/Path.h"

namespace mlird::features {
namespace {

bool agree(const syntax::Tree &tree, const Problem &ours, const Problem &theirs) {
  if (infoOf(ours.code).has(CodeInfo::StumblesMlir))
    return theirs.isError() &&
           tree.text().lineAround(ours.range.begin).begin <= theirs.range.begin &&
           &tree.chunkAt(ours.range.begin) == &tree.chunkAt(theirs.range.begin);
  return ours.message == theirs.message &&
         tree.itemAt(ours.range.begin) == tree.itemAt(theirs.range.begin);
}

/// A tool gives only words. Where the engine said the same, its problem has a code and fixes.
void recognize(const syntax::Tree &tree, ArrayRef<Problem> engines, Problem &theirs) {
  if (theirs.code != Code::Tool)
    return;
  const Problem *same =
      llvm::find_if(engines, [&](const Problem &each) { return agree(tree, each, theirs); });
  const Item *item = tree.itemAt(theirs.range.begin);
  if (same != engines.end())
    theirs = *same;
  else if (item && !item->traits().known && says(theirs.message, Phrase::UnknownOp))
    theirs.code = Code::UnknownOp;
  else if (says(theirs.message, Phrase::NoTerminator))
    theirs.payload = payload::EndsBlock();
}

bool isOverruled(const ToolVerdict &tool, const Problem &ours) {
  if (ours.code == Code::UnknownDialect)
    return true;
  if (tool.failure || !(ours.isError() || infoOf(ours.code).has(CodeInfo::SaidByMlir)))
    return false;
  return !tool.wasEdited() || tool.isCurrent() || ours.code == Code::UnmetExpectation ||
         llvm::any_of(tool.enginesThen, [&](const Problem &then) {
           return then.range == ours.range && then.message == ours.message;
         });
}

} // namespace

std::vector<Problem> giveToolTheLastWord(const Snapshot &snapshot, const ToolVerdict &tool,
                                         ArrayRef<Problem> ours) {
  std::vector<Problem> problems;
  if (tool.hasAnswered())
    problems =
        withoutExpected(snapshot.tree(), llvm::sys::path::filename(snapshot.settings().optTool),
                        tool.problems, tool.outdated);
  for (Problem &theirs : problems)
    recognize(snapshot.tree(), tool.enginesThen, theirs);
  llvm::copy_if(ours, std::back_inserter(problems),
                [&](const Problem &problem) { return !isOverruled(tool, problem); });
  if (tool.failure)
    problems.emplace_back(*tool.failure).range = snapshot.text().lineRange(0);
  return problems;
}

} // namespace mlird::features
