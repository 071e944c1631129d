#include "test/fuzz/Properties.h"
#include "text/Diff.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::test {
namespace {

std::string dump(engine::Analysis &analysis) {
  std::string out;
  engine::Verdict verdict = analysis.verdict();
  for (const Problem &problem : verdict.problems) {
    out +=
        llvm::formatv("line {0} {1}-{2} {3}: {4} {5}",
                      analysis.tree().text().lineOf(problem.range.begin) + 1, problem.range.begin,
                      problem.range.end, nameOf(problem.code), problem.message, problem.help);
    for (const Note &note : problem.notes)
      out += llvm::formatv(" ({0}: {1})", note.range.begin, note.message);
    out += "\n";
  }
  llvm::sort(verdict.questions);
  for (const engine::Question &question : verdict.questions)
    out += llvm::toHex(question) + "\n";
  return out;
}

} // namespace

std::string compare(engine::Analysis &edited, engine::Analysis &fresh) {
  std::string difference = compare(edited.tree(), fresh.tree());
  return difference.empty() ? unifiedDiff(dump(edited), dump(fresh), "edited", "fresh")
                            : difference;
}

std::string checkEngine(StringRef script, const engine::Environment &environment) {
  // They keep their contexts, which take long to set up.
  static engine::Analysis edited(environment), fresh(environment);
  auto [text, edits] = readScript(script);
  edited.open(text);
  for (const Edit &edit : edits) {
    edited.apply(edit);
    fresh.open(edited.tree().text().str());
    if (std::string difference = compare(edited, fresh); !difference.empty())
      return difference + "\nat this text:\n" + edited.tree().text().str();
  }
  return "";
}

} // namespace mlird::test
