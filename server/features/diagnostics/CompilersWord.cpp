#include "features/diagnostics/CompilersWord.h"

#include "features/diagnostics/Expectations.h"
#include "problem/Wording.h"
#include "llvm/Support/Path.h"

namespace mlird::features {
namespace {

/// An op whose record is newer than the compiler is looked for among so many items.
constexpr size_t maxSearchedItems = 5000;

bool agree(const syntax::Tree &tree, const Problem &ours, const Problem &theirs) {
  if (infoOf(ours.code).has(CodeInfo::StumblesMlir))
    return theirs.isError() &&
           tree.text().lineAround(ours.range.begin).begin <= theirs.range.begin &&
           &tree.chunkAt(ours.range.begin) == &tree.chunkAt(theirs.range.begin);
  return StringRef(theirs.message).starts_with(partSharedWithMlir(ours.message)) &&
         tree.itemAt(ours.range.begin) == tree.itemAt(theirs.range.begin);
}

/// A compiler gives only words. Where the engine complains too, its problem has a code and fixes.
void recognize(const syntax::Tree &tree, ArrayRef<Problem> engines, Problem &theirs) {
  if (theirs.code != Code::Tool)
    return;
  const Problem *same =
      llvm::find_if(engines, [&](const Problem &each) { return agree(tree, each, theirs); });
  const Problem *beside = llvm::find_if(engines, [&](const Problem &each) {
    return each.isError() && theirs.isError() && each.range.begin == theirs.range.begin &&
           infoOf(each.code).has(CodeInfo::SaidByMlir);
  });
  const Item *item = tree.itemAt(theirs.range.begin);
  if (same != engines.end())
    theirs = *same;
  else if (beside != engines.end())
    std::tie(theirs.code, theirs.help, theirs.payload) =
        std::tie(beside->code, beside->help, beside->payload);
  else if (item && !item->traits().known && says(theirs.message, Phrase::UnknownOp))
    theirs.code = Code::UnknownOp;
  else if (says(theirs.message, Phrase::NoTerminator))
    theirs.payload = payload::EndsBlock();
}

bool isOverruled(const Snapshot &snapshot, const CompilerVerdict &compiler, const Problem &ours,
                 ArrayRef<Problem> theirs) {
  if (const auto *dialect = std::get_if<payload::Dialect>(&ours.payload)) {
    const project::KnownCompiler *known = snapshot.compiler();
    return known && (!known->isPython() || known->dialects.contains(dialect->name) ||
                     compiler.overrules(ours));
  }
  if (compiler.failure || !(ours.isError() || ours.code == Code::UndefinedOp ||
                            infoOf(ours.code).has(CodeInfo::SaidByMlir)))
    return false;
  const syntax::Tree &tree = snapshot.tree();
  return ours.code == Code::UnmetExpectation || ours.code == Code::UnexpectedNote ||
         compiler.overrules(ours) || llvm::any_of(theirs, [&](const Problem &each) {
           return each.code != Code::ToolFailure && each.isError() &&
                  tree.itemAt(each.range.begin) == tree.itemAt(ours.range.begin);
         });
}

/// At the first op whose `.td` file has been written since the compiler was built.
std::optional<Problem> findStaleness(const Snapshot &snapshot) {
  const project::KnownCompiler *compiler = snapshot.compiler();
  const auto &times = snapshot.project()->recordTimes;
  auto isNewer = [&](const auto &file) { return file.second > compiler->builtAt; };
  if (!compiler || llvm::none_of(times, isNewer))
    return std::nullopt;
  std::optional<Problem> found;
  size_t searched = 0;
  snapshot.tree().walk([&](const Item &item) {
    if (found || ++searched > maxSearchedItems)
      return false;
    const schema::Definition *op = snapshot.definitionOf(item);
    if (auto file = op ? times.find(op->file) : times.end(); file != times.end() && isNewer(*file))
      found = {item.nameRange(), Code::StaleCompiler,
               compiler->name + " is older than " + llvm::sys::path::filename(op->file).str() +
                   ", which defines '" + op->name + "'",
               "It judges this file by the old definition until it is built again."};
    return true;
  });
  return found;
}

} // namespace

std::vector<Problem> mergeWithCompiler(const Snapshot &snapshot, const CompilerVerdict &compiler,
                                       ArrayRef<Problem> all, ArrayRef<Problem> shown) {
  std::vector<Problem> problems = withoutExpected(snapshot.tree(), compiler.how.compiler.name,
                                                  compiler.problems, compiler.outdated);
  if (!compiler.hasAnswered())
    llvm::erase_if(problems,
                   [](const Problem &each) { return each.code == Code::UnmetExpectation; });
  for (Problem &theirs : problems)
    recognize(snapshot.tree(), all, theirs);
  std::vector<Problem> theirs = problems;
  llvm::copy_if(shown, std::back_inserter(problems), [&](const Problem &ours) {
    return !isOverruled(snapshot, compiler, ours, theirs);
  });
  if (compiler.failure)
    problems.emplace_back(*compiler.failure).range = snapshot.text().lineRange(0);
  else if (std::optional<Problem> staleness = findStaleness(snapshot))
    problems.push_back(std::move(*staleness));
  return problems;
}

} // namespace mlird::features
