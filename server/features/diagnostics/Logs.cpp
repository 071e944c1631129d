#include "features/diagnostics/Logs.h"

#include "syntax/Dumps.h"
#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

/// A line may quote a huge op.
constexpr size_t maxLineBytes = 2000;

std::string withoutColours(StringRef line) {
  static const llvm::Regex colour("\x1b\\[[0-9;]*m");
  std::string plain = line.str();
  while (colour.match(plain))
    plain = colour.sub("", plain);
  return plain;
}

void addLogged(const Text &text, Range logged, std::vector<Problem> &problems) {
  static const llvm::Regex form("^([^ ].*: )?(error|warning|remark): (.*)$");
  for (uint32_t number = text.lineOf(logged.begin);
       number < text.lineCount() && text.lineRange(number).begin < logged.end; ++number) {
    Range range = text.lineRange(number);
    std::string line = withoutColours(text.view(range).take_front(maxLineBytes));
    if (llvm::SmallVector<StringRef, 4> parts; form.match(line, &parts))
      problems.push_back({range, Code::Logged, parts[3].str(),
                          parts[1].empty() ? "" : "At " + parts[1].rtrim(": ").str(), Payload(),
                          parts[2] == "error"     ? Severity::Error
                          : parts[2] == "warning" ? Severity::Warning
                                                  : Severity::Information});
  }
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
  if (!lossy.empty())
    llvm::erase_if(problems, [&](const Problem &problem) {
      return lossy.contains(&tree.chunkAt(problem.range.begin));
    });
  llvm::append_range(problems, added);
}

} // namespace mlird::features
