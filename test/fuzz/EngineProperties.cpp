#include "dialect/schema/Merge.h"
#include "dialect/schema/TableGenFile.h"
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

const engine::Environment &withGizmo(const engine::Environment &upstream) {
  static const schema::Index schema = [&] {
    schema::TableGenFile file = schema::readTableGen(
        {MLIRD_TEST_FOLDER "/fuzz/dialect/Gizmo.td", {upstream.schema.includeFolder}});
    if (!file.error.empty())
      llvm::reportFatalUsageError(StringRef(file.error));
    file.records.forEachKind([&]<typename Kind>(std::vector<Kind> &list) {
      llvm::erase_if(list, [&](const Kind &each) { return upstream.schema.has<Kind>(each.name); });
    });
    return upstream.schema.extendedBy(
        schema::Index::serialize(schema::matchWithRegistered(std::move(file.records), {})));
  }();
  static const engine::Environment environment{upstream.registry, schema, upstream.addons};
  return environment;
}

std::string checkEngine(StringRef script, engine::Analysis &edited, engine::Analysis &fresh) {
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
