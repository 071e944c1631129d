#include "features/diagnostics/Logs.h"

#include "syntax/Dumps.h"

namespace mlird::features {
namespace {

void addLogged(const Text &text, Range logged, std::vector<Problem> &problems) {
  syntax::forEachLine(text, logged, [&](Offset begin, StringRef line) {
    if (std::optional<syntax::LoggedDiagnostic> said = syntax::readDiagnostic(line))
      problems.push_back({{begin, static_cast<Offset>(begin + line.size())},
                          Code::Logged,
                          said->message,
                          said->place.empty() ? "" : "At " + said->place,
                          Payload(),
                          said->kind == "error"     ? Severity::Error
                          : said->kind == "warning" ? Severity::Warning
                                                    : Severity::Information});
    return true;
  });
}

} // namespace

void readLog(const syntax::Tree &tree, std::vector<Problem> &problems) {
  llvm::SmallPtrSet<const syntax::Chunk *, 4> lossy;
  std::vector<Problem> added;
  for (const auto &chunk : tree.chunks()) {
    if (chunk->isInLog && !chunk->logged().empty())
      addLogged(tree.text(), chunk->logged(), added);
    if (StringRef flag = syntax::lossyFlagOf(tree, *chunk);
        !flag.empty() && lossy.insert(chunk.get()).second && lossy.size() == 1)
      added.push_back(
          {tree.markerOf(*chunk), Code::LossyDump,
           "MLIR cannot read what " + flag.str() + " prints, so such dumps are not checked"});
  }
  Range firstHeader = tree.markerOf(*tree.chunks()[tree.chunks().size() > 1]);
  if (!syntax::linePrefixOf(tree).empty())
    added.push_back({firstHeader, Code::LossyDump,
                     "each line of this log has a prefix, so its dumps are not checked; its steps "
                     "can still be shown"});
  if (tree.findWaking({0, tree.text().size()}))
    added.push_back({firstHeader, Code::LossyDump,
                     "this log is large, so each dump is checked only once you look at it"});
  if (!lossy.empty())
    llvm::erase_if(problems, [&](const Problem &problem) {
      return lossy.contains(&tree.chunkAt(problem.range.begin));
    });
  llvm::append_range(problems, added);
}

} // namespace mlird::features
